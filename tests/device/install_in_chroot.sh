#!/usr/bin/env bash
# Usage: sudo bash tests/device/install_in_chroot.sh FOLDER [bookworm|trixie]
#
# Runs the installer for real in a Debian root file system, which it makes in FOLDER with debootstrap:
# dry run, install, the command, install again, a failed upgrade, an upgrade from a bundle with no network,
# uninstall, and install once more.
# Debian has no picamera2 or lgpio, so empty packages of those names stand in for them.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    root=$(realpath "${1:?name a folder}")
    checkout=$(realpath "$(dirname "$0")/../..")
    [[ $root != / ]]
    [[ -x $root/usr/bin/python3 ]] ||
        debootstrap --variant=minbase --include=systemd,sudo,ca-certificates,python3 "${2:-bookworm}" "$root"
    rm -rf "$root/src" && mkdir "$root/src"
    git -C "$checkout" archive HEAD | tar -x -C "$root/src"
    bash "$checkout/firmware_config/make-bundle.sh" "$root/bundle.tar.gz" "$(uname -m)"
    cp /etc/ssl/certs/ca-certificates.crt "$root/src/authorities.crt"
    exec unshare --mount --uts --pid --fork --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 PIP_CERT=/src/authorities.crt \
        bash /src/tests/device/install_in_chroot.sh --inside
fi

step() { echo "=== $1"; }
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"' ERR
install() { bash /src/firmware_config/install.sh "$@"; }
state() { find /etc /boot /opt /usr/local /var/lib/table-companion -type f -printf '%p %m %u %T@\n' 2>&1 | sort || true; }
table() { # the service's own command and user. Prints the table after a move, if it is given one
    (cd /tmp && COMPANION_CODE=1 exec setpriv --reuid table-companion --regid table-companion --init-groups \
        /opt/table-companion/venv/bin/companion serve --data /var/lib/table-companion \
        --host 127.0.0.1 --port 0 >/tmp/serve.log) &
    python3 - "$@" <<'PYTHON'
import json, pathlib, re, sys, time, urllib.request

for _ in range(600):
    time.sleep(0.1)
    if found := re.search(r"http://[0-9.:]+", pathlib.Path("/tmp/serve.log").read_text()):
        break

def ask(path, **body):
    data = json.dumps(body).encode() if body else None
    return json.load(urllib.request.urlopen(urllib.request.Request(found[0] + path, data, {"Authorization": "Bearer 1"})))

if sys.argv[1:]:
    seq = ask("/api/games", game="chimera", players=["An", "Bình", "Chi"])["seq"]
    ask("/api/moves", seat=0, move=sys.argv[1], seq=seq)
urllib.request.urlopen(urllib.request.Request(found[0] + "/panel.png", headers={"Authorization": "Bearer 1"}))
print({key: ask("/api/table")[key] for key in ("seq", "turn", "players")})
PYTHON
    kill $! && wait $!
}

printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
for package in python3-picamera2 python3-lgpio; do
    mkdir -p "/tmp/$package/DEBIAN"
    printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n' "$package" \
        >"/tmp/$package/DEBIAN/control"
    dpkg-deb --build "/tmp/$package" >/dev/null && dpkg --install "/tmp/$package.deb" >/dev/null
done
install --uninstall >/dev/null
rm -rf /var/lib/table-companion /etc/table-companion /boot/firmware
mkdir -p /boot/firmware
printf '#dtparam=i2c_arm=on\ncamera_auto_detect=1\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n' >/boot/firmware/config.txt
cp /boot/firmware/config.txt /tmp/config.txt
printf '127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n' >/etc/hosts && echo raspberrypi >/etc/hostname
id owner &>/dev/null || useradd --create-home owner

step "dry run"
before=$(state)
install --dry-run --name table-1
[[ $(state) == "$before" ]]

step "install"
SUDO_USER=owner install --name table-1 --country TW | tee /tmp/install.log
grep -q "Wi-Fi password: " /tmp/install.log
grep -qx 'mains_hz = 60' /etc/table-companion/settings.conf
systemd-analyze verify /etc/systemd/system/table-companion.service
systemctl is-enabled table-companion
/opt/table-companion/venv/bin/python -c 'import cv2, numpy; print(cv2.__version__, numpy.__version__, numpy.__file__)'
game=$(table 'bid 20')
echo "$game"
runuser --user owner -- companion board add Ours /src/tests/formats/stored/data/boards/*.jpg
runuser --user table-companion -- sh -c 'cd /var/lib/table-companion/boards && cat ./* >/dev/null && rm ./*'
printf 'host = 127.0.0.1\nport = 0\n' >>/etc/table-companion/settings.conf

step "the command"
echo 'owner ALL=NOPASSWD: ALL' >/etc/sudoers.d/owner
as_owner() { (cd ~owner && runuser --user owner -- companion "$@" </dev/null); }
grep -qE "PIN: [0-9]{6}" /tmp/install.log
[[ -z $(as_owner pin --if-missing) && $(as_owner pin) =~ PIN:\ [0-9]{6} ]]
grep -qxF "$(as_owner code)" /tmp/install.log
as_owner doctor --report 'the report.txt' || true
[[ $(stat -c %U ~owner/'the report.txt') == owner ]]
grep '✓ system' ~owner/'the report.txt'
[[ -z $(find /var/lib/table-companion -not -group table-companion -o -user root) ]]

step "install again"
before=$(state)
install --name table-1 --country TW | tee /tmp/install.log
[[ $(state) == "$before" && $(</tmp/install.log) != *PIN* ]]

step "an upgrade that fails leaves the old version"
cp /src/pyproject.toml /tmp/ && echo '[' >>/src/pyproject.toml
if install 2>/dev/null; then false; fi
cp /tmp/pyproject.toml /src/
[[ $(table) == "$game" ]]

step "upgrade from a bundle, with no network"
rm -rf /tmp/table-companion && tar -xzf /bundle.tar.gz -C /tmp
sed -i 's/^version = .*/version = "99.0"/' /tmp/table-companion/pyproject.toml
PIP_NO_CACHE_DIR=1 unshare --net bash /tmp/table-companion/firmware_config/install.sh
companion --version | grep 99.0
[[ $(table) == "$game" && $(find /opt/table-companion -maxdepth 1 -name 'venv-*' | wc -l) == 1 ]]
grep -qx 'port = 0' /etc/table-companion/settings.conf
[[ $(grep -c '^dtparam=i2c_arm=on' /boot/firmware/config.txt) == 1 ]]

step "uninstall"
install --uninstall
cmp /boot/firmware/config.txt /tmp/config.txt
if getent passwd table-companion || getent group table-companion; then false; fi
[[ -z $(find /etc/systemd /etc/polkit-1 /etc/NetworkManager /etc/modules-load.d /opt /usr/local -name '*companion*') ]]

step "install after that"
install
[[ $(table) == "$game" ]]
echo "All steps passed."
