#!/bin/sh
# Adds the Thrice in this folder to your applications menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
# A desktop entry's command is unescaped twice.
quoted=$(printf '%s' "$here" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/thrice.desktop"
    printf 'Exec="%s/thrice-desktop"\nIcon=%s/thrice.png\n' "$quoted" "$here"
} > "$menu/thrice.desktop"
echo "Thrice is in your applications menu. To take it out, delete $menu/thrice.desktop."
