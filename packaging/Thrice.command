#!/bin/sh
# Opens Thrice from this checkout. Double-click it on macOS; on Linux, Thrice.desktop runs it.
python3 "$(dirname "$0")/launch.py" "$@" && exit
printf 'Thrice did not start. It needs Python 3.11 or newer. Press Enter to close. '
read -r _
exit 1
