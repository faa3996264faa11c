#!/bin/sh
# Adds Cartable to this user's application menu, and makes .cartable files open with it.
# Run it again after moving the folder. With --remove, takes both away.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/cartable.desktop
icon=$data/icons/hicolor/scalable/apps/cartable.svg
type=$data/mime/packages/cartable.xml

say() {
    case ${LC_ALL:-${LC_MESSAGES:-${LANG:-}}} in
    fr*) echo "$2" ;;
    *) echo "$1" ;;
    esac
}

case $* in
"")
    mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
    cat "$here/desktop/cartable.svg" >"$icon"
    cat "$here/desktop/cartable.xml" >"$type"
    # A desktop entry is unescaped twice: as a string, then as a command line.
    program=$(printf '%s' "$here/cartable" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/cartable.desktop"
        printf 'Exec="%s" %%F\n' "$program"
    } >"$entry"
    say "Cartable is in your application menu." "Cartable est dans votre menu d’applications."
    ;;
--remove)
    rm -f "$entry" "$icon" "$type"
    say "Cartable is out of your menu. Your characters are kept." \
        "Cartable n’est plus dans votre menu. Vos personnages sont conservés."
    ;;
*)
    echo "add-to-menu.sh [--remove]" >&2
    exit 2
    ;;
esac

# Desktops without these tools read the files themselves.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
