#!/usr/bin/env bash
# try-linux.sh ROOTS PACKAGE: installs a deb, a tarball or an rpm in a fresh root, uses the program
# there, and removes it.
# shellcheck source=scripts/packages/debian-root.sh
source scripts/packages/debian-root.sh

package=$2

use_desktop_entry() {
    program=$(sed -n '/^Exec=/{s/^Exec=\([^ ]*\).*/\1/p;q}' "$root"/usr/share/applications/org.sandscope.*)
}

# The keyboard layouts and the fonts are part of any desktop.
add_desktop_files() {
    cp -rL --parents /usr/share/X11/xkb /usr/share/fonts/truetype/dejavu /etc/fonts "$root"
}

use_program() {
    start_server "$root/tmp/ca.pem"
    check_commands /tmp/ca.pem
    start_display
    check_x11 "build/checks/$(basename "$package").png"
}

check_wayland() {
    HOME=$work XDG_RUNTIME_DIR=$root/run/user weston --backend=headless-backend.so --no-config \
        --socket=w >"$work/weston.log" 2>&1 &
    started+=($!)
    eventually weston test -S "$root/run/user/w"
    environment=(WAYLAND_DISPLAY=w WAYLAND_DEBUG=client)
    open_window Wayland --demo
    eventually "rows under Wayland" grep -q 'rows painted' "$work/Wayland.log"
    eventually "the window's id" grep -q 'set_app_id("org.sandscope.Sandscope")' "$work/Wayland.log"
    close_window
    passed "the window paints the demo under Wayland"
}

# The bundled OpenSSL is Debian's, but Fedora and its kin keep their authorities elsewhere.
check_fedora_trust() {
    install -D -m 644 "$root/tmp/ca.pem" "$root/etc/pki/tls/certs/ca-bundle.crt"
    environment=(SIGNADOT_ORG=acme SIGNADOT_API_KEY=invented-key "SIGNADOT_API_URL=$server")
    prints served-over-https list --timeout 30
    passed "it trusts the authorities in /etc/pki"
}

check_nothing_left() {
    local left
    left=$(find "$root" \( -path "$root/home" -o -path "$root/run" -o -path "$root/tmp" \) -prune \
        -o -iname '*sandscope*' -printf '/%P\n')
    [[ -z $left ]] || fail "removal left: $left"
    passed "removing it leaves nothing but the user's own files"
}

dnf_in_root() {
    dnf -y --installroot="$root" --releasever=1 --disablerepo='*' --nogpgcheck "$@" \
        >>"$work/dnf.log" 2>&1 || fail "dnf $*"
}

# Stands in for an RPM distribution: it tells rpm of the root's C and C++ runtimes and of the
# desktop's files, and of nothing else.
install_stand_in_base() {
    {
        printf '%s\n' 'Name: base' 'Version: 1' 'Release: 1' 'Summary: Stand-in' 'License: MIT'
        echo 'Provides: rtld(GNU_HASH), ca-certificates, fontconfig, hicolor-icon-theme, xkeyboard-config'
        printf '%s\n' "$root"/usr/lib/*/{ld-linux*,lib{c,m,pthread,resolv,stdc++,gcc_s}}.so.? |
            /usr/lib/rpm/elfdeps --provides | sed 's/^/Provides: /'
        printf '%s\n' %description Stand-in %files
    } >"$work/base.spec"
    rpmbuild --quiet -bb --define "_topdir $work/rpm" "$work/base.spec"
    dnf_in_root install "$work"/rpm/RPMS/*/base-*.rpm
}

case $package in
*.deb)
    install_deb "$package"
    passed "apt installs it with its dependencies alone"
    use_desktop_entry
    use_program
    apt_in_root remove sandscope
    check_nothing_left
    ;;
*.tar.gz)
    folder='/opt/with a space'
    mkdir "$root$folder"
    tar -C "$root$folder" --strip-components=1 -xf "$package"
    passed "it unpacks to \"$folder\" in a root with no Qt"
    program=$folder/bin/sandscope
    add_desktop_files
    use_program
    check_wayland
    ;;
*.rpm)
    add_desktop_files
    install_stand_in_base
    dnf_in_root install "$package"
    passed "dnf installs it over a stand-in base with no Qt"
    use_desktop_entry
    use_program
    check_fedora_trust
    dnf_in_root remove sandscope
    check_nothing_left
    ;;
esac
