#!/usr/bin/env bash
# Installed as /usr/local/bin/companion: the command, on the service's data.
set -euo pipefail

program=/opt/table-companion/venv/bin/companion
export COMPANION_DATA=${COMPANION_DATA:-/var/lib/table-companion}
umask 0007

if [[ ! ${1:-} =~ ^(doctor|serve|pin|code)$ || " $* " == *" --help "* ]]; then
    exec "$program" "$@"
fi

# These need the service's own rights: its secrets, or the camera and the pins.
((EUID == 0)) || exec sudo "$0" "$@"
as_service() {
    local groups
    groups=$(id -G table-companion | tr ' ' ,)$(getent group systemd-journal | cut -d: -f3 | sed 's/^/,/' || true)
    (cd /tmp && setpriv --reuid=table-companion --regid=table-companion --groups="$groups" "$program" "$@")
}
if [[ $1 =~ ^(doctor|serve)$ ]] && systemctl is-active --quiet table-companion 2>/dev/null; then
    trap 'systemctl start --no-block table-companion' EXIT
    systemctl stop table-companion
fi

# The service's user cannot write where the owner stands, so a report is handed over afterwards.
arguments=() report='' status=0
while (($#)); do
    case $1 in
    --report=*) report=${1#*=} ;;
    --report) report=${2:?--report needs a file} && shift ;;
    *) arguments+=("$1") ;;
    esac
    shift
done
draft=$COMPANION_DATA/report.txt
as_service "${arguments[@]}" ${report:+--report "$draft"} || status=$?
if [[ $report && -f $draft && ! -L $draft ]]; then
    install -m 644 -o "${SUDO_USER:-root}" "$draft" "$report"
    rm "$draft"
fi
exit "$status"
