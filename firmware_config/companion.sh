#!/usr/bin/env bash
# Installed as /usr/local/bin/companion: the command, on the service's data.
set -euo pipefail

program=/opt/table-companion/venv/bin/companion
export COMPANION_DATA=${COMPANION_DATA:-/var/lib/table-companion}
umask 0007

if [[ ${1:-} != doctor && ${1:-} != serve || " $* " == *" --help "* ]]; then
    exec "$program" "$@"
fi

# These two need the camera and the pins, so the service steps aside, and they run with its rights.
((EUID == 0)) || exec sudo "$0" "$@"
if systemctl is-active --quiet table-companion 2>/dev/null; then
    trap 'systemctl start --no-block table-companion' EXIT
    systemctl stop table-companion
fi
cd /tmp
setpriv --reuid=table-companion --regid=table-companion --init-groups "$program" "$@"
