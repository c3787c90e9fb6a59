#!/usr/bin/env bash
# Installs, upgrades or removes Table Companion on Raspberry Pi OS Bookworm or Trixie. It can be run again.
set -euo pipefail
umask 022

usage() {
    cat <<'TEXT'
Usage: sudo bash firmware_config/install.sh [OPTIONS]

  --name NAME    rename this Pi, so that phones find it as NAME.local
  --country XX   set the Wi-Fi country, such as VN or TW, and its mains frequency. Wi-Fi is off until one is set
  --dry-run      say what would be done, and change nothing
  --uninstall    remove all but the games, decks, boards and settings

With DESTDIR set, the files are laid out under that folder, and no other command is run.
TEXT
}

APP=table-companion
HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CHECKOUT=$(dirname "$HERE")
ROOT=${DESTDIR:-}
OPT=$ROOT/opt/$APP
ETC=$ROOT/etc/$APP
DATA=$ROOT/var/lib/$APP
BOOT=$ROOT/boot/firmware/config.txt
UNIT=$ROOT/etc/systemd/system/$APP.service
RULES=$ROOT/etc/polkit-1/rules.d/50-$APP.rules
MODULES=$ROOT/etc/modules-load.d/$APP.conf
PROFILE=$ROOT/etc/NetworkManager/system-connections/$APP-hotspot.nmconnection
NO_POWER_SAVING=$ROOT/etc/NetworkManager/conf.d/90-$APP.conf
KEEP_LOG=$ROOT/etc/systemd/journald.conf.d/90-$APP.conf
COMMAND=$ROOT/usr/local/bin/companion
BEGIN="# $APP: begin"
END="# $APP: end"
PACKAGES=(python3-venv python3-opencv python3-pil python3-cbor2 avahi-daemon network-manager wpasupplicant
    dnsmasq-base polkitd dbus)
PI_PACKAGES=(python3-picamera2 python3-lgpio)
# Quicker than the reference BLAS, but not worth failing an upgrade that has no internet.
ONLINE_PACKAGES=(libopenblas0-pthread)
# Japan has both frequencies, and is left at 50.
SIXTY_HZ='AG AI AS AW BM BR BS BZ CA CO CR CU DO EC FM GT GU GY HN HT KN KR KY LR MH MP MS MX NI PA PE PF PH PR PW SA SR SV TC TT TW US VE VG VI'

dry='' uninstall='' name='' country='' restart_pi=''

fail() {
    echo "Error: $1" >&2
    exit "${2:-1}"
}

# Changes a file.
change() {
    if [[ $dry ]]; then echo "Would run: $*"; else "$@"; fi
}

# Changes the running system.
system() {
    if [[ $dry || $ROOT ]]; then echo "Would run: $*"; else "$@"; fi
}

booted() { [[ ! $ROOT && -d /run/systemd/system ]]; }

# put MODE FILE: writes standard input there, if it differs, and all at once.
put() {
    local text
    text=$(cat && echo .)
    text=${text%.}
    if [[ -f $2 ]] && cmp -s "$2" <(printf %s "$text"); then return; fi
    if [[ $dry ]]; then
        echo "Would write $2"
        return
    fi
    mkdir -p "$(dirname "$2")"
    (umask 077 && printf %s "$text" >"$2.new")
    chmod "$1" "$2.new" 2>/dev/null || [[ $2 == "$BOOT"* ]] # the boot partition has no modes
    sync "$2.new"
    mv "$2.new" "$2"
    echo "Wrote $2"
}

read_options() {
    while (($#)); do
        case $1 in
        --dry-run) dry=yes ;;
        --uninstall) uninstall=yes ;;
        --name)
            name=${2:-}
            name=${name,,}
            [[ $name =~ ^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$ ]] ||
                fail "--name takes letters a-z, digits and hyphens, as in --name table-1" 2
            shift
            ;;
        --country)
            country=${2:-}
            country=${country^^}
            [[ $country =~ ^[A-Z]{2}$ ]] || fail "--country takes two letters, as in --country VN" 2
            shift
            ;;
        -h | --help) usage && exit ;;
        *) usage >&2 && fail "there is no option $1" 2 ;;
        esac
        shift
    done
}

check_system() {
    [[ $dry || $ROOT || $EUID == 0 ]] || fail "this needs root. Run it with sudo"
    [[ $uninstall ]] && return
    [[ -f $CHECKOUT/pyproject.toml ]] || fail "run this from a copy of the project's repository"
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$ROOT/etc/os-release" 2>/dev/null) || true
    [[ $release == bookworm || $release == trixie ]] ||
        fail "this needs Raspberry Pi OS Bookworm or Trixie, and found ${release:-another system}"
    [[ $(dpkg --print-architecture) == *64 ]] ||
        fail "this needs the 64-bit Raspberry Pi OS: the 32-bit one reads the camera far too slowly"
}

installed() { [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

install_packages() {
    local package missing=() wanted=("${PACKAGES[@]}")
    if [[ -f $BOOT ]]; then
        wanted+=("${PI_PACKAGES[@]}")
    else
        echo "This is not Raspberry Pi OS, so the Pi camera, the buttons and the boot settings are left out."
    fi
    [[ -d $CHECKOUT/wheels ]] || wanted+=("${ONLINE_PACKAGES[@]}")
    for package in "${wanted[@]}"; do
        installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    system apt-get -o DPkg::Lock::Timeout=300 --quiet update
    system env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 --quiet --yes --no-install-recommends install "${missing[@]}"
}

make_user() {
    local group
    for group in video gpio i2c; do
        getent group "$group" >/dev/null || system groupadd --system "$group"
    done
    getent group "$APP" >/dev/null || system groupadd --system "$APP"
    getent passwd "$APP" >/dev/null ||
        system useradd --system --gid "$APP" --groups video,gpio,i2c --home-dir "/var/lib/$APP" \
            --shell /usr/sbin/nologin "$APP"
    [[ ${SUDO_USER:-root} == root ]] || system usermod --append --groups "$APP" "$SUDO_USER"
    change mkdir -p "$DATA"
    system chown -R "$APP:$APP" "$DATA"
    change chmod 2770 "$DATA"
}

fingerprint() {
    cd "$CHECKOUT"
    {
        find pyproject.toml companion vision web firmware_config systemd -type f -not -path '*/__pycache__/*' \
            -exec sha256sum {} + | LC_ALL=C sort
        readlink /usr/bin/python3 || true
    } | sha256sum | cut -c 1-12
}

# Each version gets a venv of its own, so an upgrade that fails leaves the old one in use.
install_program() {
    local version
    version=venv-$(fingerprint)
    if [[ ! -f $OPT/$version/complete ]]; then
        system rm -rf "${OPT:?}/$version"
        system bash "$HERE/make-venv.sh" "$OPT/$version" "$CHECKOUT"
        system sync --file-system "$OPT/$version"
        system touch "$OPT/$version/complete"
    fi
    [[ $(readlink "$OPT/venv") != "$version" ]] || return 0
    if booted && [[ -f $UNIT ]]; then system systemctl stop "$APP"; fi
    system ln -sfn "$version" "$OPT/venv"
    system find "$OPT" -mindepth 1 -maxdepth 1 -name 'venv-*' -not -name "$version" -exec rm -rf {} +
}

boot_without_ours() {
    # A begin mark that has lost its end mark is left alone, with all that follows it.
    awk -v begin="$BEGIN" -v end="$END" '
        { line = $0; sub(/\r$/, "", line) }
        line == begin { printf "%s", held; held = $0 "\n"; next }
        held == "" { print; next }
        { held = held $0 "\n" }
        line == end { held = "" }
        END { printf "%s", held }' "$BOOT"
}

# The lines of ours that the owner's do not set for every model. A bus speed of the owner's stays.
boot_lines_needed() {
    local line set
    set=$(boot_without_ours | tr -d '\r \t' | sed 's/#.*//' | awk '
        /^\[/ { some = ($0 != "[all]"); next }
        !some && sub(/^dtparam=/, "") { n = split($0, pairs, ","); for (i = 1; i <= n; i++) {
            split(pairs[i], pair, "="); last[pair[1]] = pair[2] } }
        END { for (key in last) if (last[key] != "off") print "dtparam=" key }')
    while read -r line; do
        grep -qxF "${line%=*}" <<<"$set" || echo "$line"
    done < <(grep '^[a-z]' "$HERE/config.txt")
}

write_boot() {
    local text
    text=$(boot_without_ours && if [[ $1 ]]; then printf '%s\n' "$BEGIN" '[all]' "$1" "$END"; fi && echo .)
    text=${text%.}
    if cmp -s "$BOOT" <(printf %s "$text"); then return; fi
    [[ -f $BOOT.before-$APP ]] || change cp "$BOOT" "$BOOT.before-$APP"
    printf %s "$text" | put 755 "$BOOT"
    restart_pi=yes
}

random() { head -c 4096 /dev/urandom | LC_ALL=C tr -dc "$1" | cut -c "1-$2"; }

make_hotspot() {
    local login=$ETC/hotspot.conf ssid password
    if [[ -f $login ]]; then
        ssid=$(sed -n 's/^name *= *//p' "$login")
        password=$(sed -n 's/^password *= *//p' "$login")
        [[ $ssid =~ ^[A-Za-z0-9_-]{1,16}$ && $password =~ ^[A-Za-z0-9_-]{8,16}$ ]] ||
            fail "in $login, a name has 1 to 16 letters, digits or hyphens, and a password has 8 to 16"
    else
        ssid=Table-$(random 0-9 3)
        password=$(random a-hjkmnp-z2-9 10)
        put 640 "$login" <<TEXT
# The table's own Wi-Fi. After a change, run the installer again.
name = $ssid
password = $password
TEXT
    fi
    system chgrp "$APP" "$login"
    sed "s/@NAME@/$ssid/; s/@PASSWORD@/$password/" "$HERE/hotspot.nmconnection" | put 600 "$PROFILE"
    [[ $country ]] || return 0
    system raspi-config nonint do_wifi_country "$country" || echo "The Wi-Fi country could not be set." >&2
}

# A frequency that the owner has set stays.
set_mains() {
    [[ $country && " $SIXTY_HZ " == *" $country "* && -f $ETC/settings.conf ]] || return 0
    grep -qiE '^[[:space:]]*mains[ _-]hz' "$ETC/settings.conf" && return
    { cat "$ETC/settings.conf" && printf '\nmains_hz = 60\n'; } | put 644 "$ETC/settings.conf"
}

# Trixie keeps Wi-Fi in files that it rewrites at each start, so a power cut can empty them. A copy is never rewritten.
keep_home_wifi() {
    local profile copy
    for profile in "$ROOT"/run/NetworkManager/system-connections/netplan-*.nmconnection; do
        grep -qsx 'type=wifi' "$profile" && ! grep -qx 'mode=ap' "$profile" || continue
        copy=$(dirname "$PROFILE")/kept-${profile##*/netplan-}
        sed '/^uuid=/d; /^autoconnect-priority=/d; s/^id=/autoconnect-priority=-1\nid=kept-/' "$profile" | put 600 "$copy"
    done
}

tune_system() {
    printf '%s\n' '# Power saving makes phones wait.' '[connection]' 'wifi.powersave = 2' | put 644 "$NO_POWER_SAVING"
    printf '%s\n' '# What went wrong must outlive the restart that follows it.' '[Journal]' 'Storage=persistent' \
        'SystemMaxUse=32M' | put 644 "$KEEP_LOG"
}

say_how_to_join() {
    local port
    port=$(sed -n 's/^port *= *\([0-9]*\).*/\1/p' "$ETC/settings.conf")
    echo "Installed. Phones open http://$(host_name).local:${port:-8080}/, or scan the code on the OLED."
    echo "With no other Wi-Fi, they join the table's own, and open http://10.42.0.1:${port:-8080}/"
    sed -n 's/^name *=/  Wi-Fi name:/p; s/^password *=/  Wi-Fi password:/p' "$ETC/hotspot.conf"
    system "$COMMAND" code
    system "$COMMAND" pin --if-missing
    if [[ $restart_pi ]]; then echo "Restart the Pi first: sudo reboot"; fi
    echo "To test the wiring: companion doctor"
}

host_name() { cat "$ROOT/etc/hostname" 2>/dev/null || echo raspberrypi; }

# avahi announces the host's name as NAME.local.
rename_host() {
    [[ $name && $name != "$(host_name)" ]] || return 0
    { sed '/^127\.0\.1\.1[[:space:]]/d' "$ROOT/etc/hosts" && printf '127.0.1.1\t%s\n' "$name"; } |
        put 644 "$ROOT/etc/hosts"
    put 644 "$ROOT/etc/hostname" <<<"$name"
    if [[ -d $ROOT/etc/cloud/cloud.cfg.d ]]; then # or cloud-init would put Imager's name back
        put 644 "$ROOT/etc/cloud/cloud.cfg.d/99-keep-hostname.cfg" <<<'preserve_hostname: true'
    fi
    restart_pi=yes
}

reload_services() {
    booted || return 0
    system systemctl daemon-reload
    system systemctl restart systemd-journald
    system nmcli general reload conf || true
    system nmcli connection reload || true # without NetworkManager there is no hotspot, as doctor will say
}

install_all() {
    install_packages
    make_user
    install_program
    [[ -f $ETC/settings.conf ]] || put 644 "$ETC/settings.conf" <"$HERE/settings.conf"
    put 755 "$COMMAND" <"$HERE/companion.sh"
    put 644 "$UNIT" <"$CHECKOUT/systemd/$APP.service"
    put 644 "$RULES" <"$CHECKOUT/systemd/50-$APP.rules"
    if [[ -f $BOOT ]]; then
        put 644 "$MODULES" <<<i2c-dev
        [[ -e /dev/i2c-1 ]] || restart_pi=yes
        write_boot "$(boot_lines_needed)"
    fi
    set_mains
    make_hotspot
    keep_home_wifi
    tune_system
    rename_host
    reload_services
    system systemctl --quiet enable "$APP" avahi-daemon
    if booted; then system systemctl restart "$APP"; fi
    [[ $dry ]] || say_how_to_join
}

uninstall_all() {
    if [[ -f $UNIT ]]; then
        if booted; then system systemctl stop "$APP"; fi
        system systemctl --quiet disable "$APP"
    fi
    change rm -rf "$OPT" "$UNIT" "$RULES" "$MODULES" "$PROFILE" "$COMMAND" "$NO_POWER_SAVING" "$KEEP_LOG"
    if [[ -f $BOOT ]]; then write_boot ''; fi
    reload_services
    local folder
    for folder in "$DATA" "$ETC"; do # or the next user to get the same number would own them
        if [[ -d $folder ]]; then system chown -R root:root "$folder"; fi
    done
    if getent passwd "$APP" >/dev/null; then system userdel "$APP" 2> >(grep -v 'not removed because' >&2); fi
    if getent group "$APP" >/dev/null; then system groupdel "$APP"; fi
    [[ $dry ]] || echo "Removed. The games are still in $DATA, and the settings in $ETC."
}

read_options "$@"
check_system
if [[ $uninstall ]]; then uninstall_all; else install_all; fi
