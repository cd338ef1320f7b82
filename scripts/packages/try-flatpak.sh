#!/usr/bin/env bash
# try-flatpak.sh ROOTS DEB: runs the program in a real Flatpak sandbox, with the manifest's
# permissions. The runtime is a stand-in, made of the libraries that the deb depends on.
# shellcheck source=scripts/packages/debian-root.sh
source scripts/packages/debian-root.sh

APP=org.sandscope.Sandscope
RUNTIME=org.sandscope.StandIn
home=$work/home
OUTSIDE=(env -i PATH=/usr/bin HOME="$home" XDG_RUNTIME_DIR="$work/run" LANG=C.UTF-8
    "DBUS_SESSION_BUS_ADDRESS=unix:path=$work/run/bus")

run_flatpak() { "${OUTSIDE[@]}" flatpak "$@" >>"$work/flatpak.log" 2>&1 || fail "flatpak $*"; }

launch() { exec "${OUTSIDE[@]}" "${environment[@]}" flatpak run --die-with-parent "$APP" "$@"; }

install_runtime() {
    install_deb "$1"
    apt_in_root remove sandscope
    mkdir -p "$work/runtime/files"
    mv "$root/usr" "$work/runtime/usr"
    cp -a "$root/etc" "$work/runtime/usr/"
    find "$work/runtime/usr" -type f -perm /6000 -delete
    printf '[Runtime]\nname=%s\n' "$RUNTIME" >"$work/runtime/metadata"
    run_flatpak build-export --runtime "$work/repo" "$work/runtime"
    run_flatpak install --user -y --noninteractive "$work/repo" "$RUNTIME"
}

install_app() {
    local permissions
    mapfile -t permissions < <(sed -n '/^finish-args:/,/^[a-z]/s/^  - //p' "packaging/flatpak/$APP.yml")
    run_flatpak build-init "$work/app" "$APP" "$RUNTIME" "$RUNTIME"
    dpkg-deb --fsys-tarfile "$1" | tar -C "$work/app/files" --strip-components=2 -x
    run_flatpak build-finish --command=sandscope "${permissions[@]}" "$work/app"
    run_flatpak build-export "$work/repo" "$work/app"
    run_flatpak build-bundle "$work/repo" "$work/sandscope.flatpak" "$APP"
    run_flatpak install --user -y --noninteractive "$work/sandscope.flatpak"
}

install -d -m 700 "$work/run" "$home/.signadot"
"${OUTSIDE[@]}" dbus-daemon --session --address="unix:path=$work/run/bus" 2>"$work/bus.log" &
started+=($!)
install_runtime "$2"
install_app "$2"
passed "flatpak installs a bundle with the manifest's permissions, on a stand-in runtime"

# This is the one folder of the user's that the manifest lets the program read.
start_server "$home/.signadot/ca.pem"
check_commands "$home/.signadot/ca.pem"
start_display
check_x11 build/checks/flatpak.png
