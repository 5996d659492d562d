#!/bin/sh
# Opens Thrice from this checkout. Double-click it on macOS; on Linux, Thrice.desktop runs it.
# A Mac's plain python3 may be Apple's, which is too old or only offers to install Xcode's tools.
for python in python3.13 python3.14 python3.12 python3.11 python3.15 python3; do
    command -v "$python" >/dev/null && "$python" -c '' 2>/dev/null && break
done
"$python" "$(dirname "$0")/launch.py" "$@" && exit
printf 'Thrice did not start. It needs Python 3.11 or newer. Press Enter to close. '
read -r _
exit 1
