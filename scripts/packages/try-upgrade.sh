#!/usr/bin/env bash
# try-upgrade.sh ROOTS OLD NEW: a user of the deb OLD adds a connection and picks the dark theme in
# its window. With NEW installed over it, both must still be there.
# shellcheck source=scripts/packages/debian-root.sh
source scripts/packages/debian-root.sh

settings=$root/home/user/.config/sandscope

on_display() { DISPLAY=$display xdotool "$@"; }
press() { on_display key --delay 200 "$@"; }

# xdotool's own search by name misses a title that is not ASCII.
focus_if_shown() {
    local id
    for id in $(on_display search --onlyvisible --class sandscope); do
        if [[ $(on_display getwindowname "$id") =~ $1 ]]; then
            on_display windowfocus --sync "$id"
            return
        fi
    done
    return 1
}

# With no window manager, nothing else gives a window the focus.
focus() { eventually "the window $1" focus_if_shown "$1"; }

# The keychain outlives both versions, so it runs outside the root.
start_keychain() {
    local outside=(env -i PATH=/usr/bin HOME="$work" XDG_RUNTIME_DIR="$work"
        "DBUS_SESSION_BUS_ADDRESS=unix:path=$root/run/user/bus")
    "${outside[@]}" dbus-daemon --session --address="unix:path=$root/run/user/bus" 2>"$work/bus.log" &
    started+=($!)
    eventually "the bus" test -S "$root/run/user/bus"
    printf password | "${outside[@]}" gnome-keyring-daemon --foreground --unlock \
        --components=secrets >"$work/keyring.log" 2>&1 &
    started+=($!)
    eventually "the keychain" test -e "$work/.local/share/keyrings/login.keyring"
}

add_connection() {
    press ctrl+comma
    focus '^Connections'
    press alt+a
    focus '^Add a Connection'
    press alt+r End Tab
    on_display type "$server"$'\tinvented-key\tacme\tfrom-before\t/tmp/ca.pem'
    press Return
    eventually "the saved connection" grep -q from-before "$settings/connections.json"
    eventually "its rows" grep -q 'rows painted' "$work/old.log"
    focus '^Connections'
    press Escape
}

is_dark() {
    (($(import -display "$display" -window "$(on_display getwindowfocus)" -colorspace Gray \
        -format '%[fx:mean<0.4]' info:)))
}

install_deb "$2" libsecret-1-0
start_server "$root/tmp/ca.pem"
start_display
start_keychain
environment=("DISPLAY=$display" DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/bus)

open_window old
focus 'Sandscope$'
add_connection
focus 'Sandscope$'
if is_dark; then fail "the window was dark from the start"; fi
press alt+v t d
eventually "the dark theme" is_dark
press ctrl+q
wait "$window" || fail "the old version did not quit cleanly"
window=
old=$(sandscope --version)

install_deb "$3"
new=$(sandscope --version)
[[ $new != "$old" ]] || fail "it is still $old"
prints served-over-https list --connection from-before --timeout 30
passed "$new lists with the connection and the key that $old saved"

open_window new
eventually "rows" grep -q 'rows painted' "$work/new.log"
focus 'Sandscope$'
eventually "the dark theme" is_dark
passed "its window opens on that connection, in the theme that was chosen"
