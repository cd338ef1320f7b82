#!/usr/bin/env bash
# fresh-root.sh CACHE PACKAGE: installs a .deb or unpacks a .tar.gz in a fresh minimal root of this
# machine's distribution, and uses the program there. The displays and the HTTPS server run outside
# the root, so that they add nothing to it. It needs to run as root.
set -euo pipefail

# Mounts made in a namespace of our own cannot outlive this script.
if [[ ${1:-} != --unshared ]]; then
    exec unshare --mount bash "${BASH_SOURCE[0]}" --unshared "$@"
fi

# shellcheck source=scripts/roots.sh
source scripts/roots.sh

package=$3
suite=$(host_release VERSION_CODENAME)
cache=$2/$(host_release ID)-$suite
mkdir -p "$cache"/{archives,lists}/partial
work=$(mktemp -d -p "$cache")
root=$work/root
started=()
environment=()

clean_up() {
    kill "${started[@]}" 2>/dev/null || true
    wait
    umount -q "$root/var/cache/apt/archives" "$root/var/lib/apt/lists" || true
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

passed() { echo "ok: $*"; }

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 "$work"/*.log >&2
    exit 1
}

# eventually WHAT COMMAND...
eventually() {
    local deadline=$((SECONDS + 60))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "timed out waiting for $1"
        sleep 0.1
    done
}

# Killing this command ends all that it started.
ENTER=(unshare --pid --fork --kill-child --mount-proc --root="$root" --wd=/)
BARE_ENVIRONMENT=(env -i PATH=/usr/bin:/bin HOME=/home/user XDG_RUNTIME_DIR=/run/user LANG=C.UTF-8)

sandscope() { "${ENTER[@]}" "${BARE_ENVIRONMENT[@]}" "${environment[@]}" "$program" "$@"; }

apt_in_root() {
    DEBIAN_FRONTEND=noninteractive LC_ALL=C "${ENTER[@]}" apt-get -y -o Dpkg::Use-Pty=0 \
        -o Dpkg::Options::=--force-unsafe-io "$@" >>"$work/apt.log" 2>&1 </dev/null || fail "apt-get $*"
}

make_root() {
    unpack_root "$suite" "$cache" "$root"
    install -d -m 700 "$root/home/user" "$root/run/user"
    if compgen -G "$root/usr/lib/*/libQt*" >/dev/null; then fail "the fresh root has Qt"; fi
}

install_deb() {
    lend_apt "$cache" "$root"
    install -m 644 "$package" "$root/tmp/package.deb"
    apt_in_root update
    apt_in_root install --no-install-recommends /tmp/package.deb
    program=$(sed -n '/^Exec=/{s/^Exec=\([^ ]*\).*/\1/p;q}' "$root"/usr/share/applications/org.sandscope.*)
    passed "apt installs it with its dependencies alone"
}

remove_deb() {
    apt_in_root remove sandscope
    local left
    left=$(find "$root" -path "$root/home" -prune -o -iname '*sandscope*' -printf '/%P\n')
    [[ -z $left ]] || fail "removal left: $left"
    passed "apt removes it and leaves nothing outside the user's home"
}

unpack_tarball() {
    local folder='/opt/with a space'
    mkdir "$root$folder"
    tar -C "$root$folder" --strip-components=1 -xf "$package"
    program=$folder/bin/sandscope
    # The keyboard layouts and the fonts are part of any desktop.
    cp -r --parents /usr/share/X11/xkb /usr/share/fonts/truetype/dejavu /etc/fonts/fonts.conf "$root"
    passed "it unpacks to \"$folder\" in a root with no Qt"
}

# opens_demo NAME COMMAND...: the demo paints its rows, and then COMMAND succeeds.
opens_demo() {
    "${ENTER[@]}" "${BARE_ENVIRONMENT[@]}" "${environment[@]}" "$program" --demo --verbose \
        >"$work/$1.log" 2>&1 &
    local window=$!
    disown
    trap 'kill -KILL $window; clean_up' EXIT
    eventually "rows under $1" grep -q 'rows painted' "$work/$1.log"
    eventually "the window under $1" "${@:2}"
    kill -KILL "$window"
    trap clean_up EXIT
    passed "the window paints the demo under $1"
}

# The class is the one by which the desktop entry knows its window.
shows_demo_title() {
    local title
    title=$(env "${environment[@]}" xdotool search --onlyvisible --class sandscope getwindowname)
    [[ $title == *Sandscope* && $title == *Demo* ]]
}

check_x11() {
    Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1280x800x24 3>"$work/display" 2>"$work/xvfb.log" &
    started+=($!)
    eventually Xvfb test -s "$work/display"
    environment=("DISPLAY=:$(<"$work/display")")
    opens_demo X11 shows_demo_title
}

check_wayland() {
    HOME=$work XDG_RUNTIME_DIR=$root/run/user weston --backend=headless-backend.so --no-config \
        --shell=kiosk-shell.so --socket=w >"$work/weston.log" 2>&1 &
    started+=($!)
    eventually weston test -S "$root/run/user/w"
    environment=(WAYLAND_DISPLAY=w WAYLAND_DEBUG=client)
    opens_demo Wayland grep -q 'set_app_id("org.sandscope.Sandscope")' "$work/Wayland.log"
}

check_https() {
    mkdir -p "$work/www/api/v2/orgs/acme"
    local body='[{"name": "served-over-https", "status": {"ready": true}}]'
    printf 'HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s' ${#body} "$body" \
        >"$work/www/api/v2/orgs/acme/sandboxes"
    openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 \
        -addext subjectAltName=IP:127.0.0.1 -keyout "$work/key.pem" -out "$root/tmp/ca.pem" 2>/dev/null
    env -C "$work/www" openssl s_server -HTTP -accept 127.0.0.1:0 -key ../key.pem \
        -cert ../root/tmp/ca.pem >"$work/https.log" 2>&1 </dev/null &
    started+=($!)
    eventually "the HTTPS server" grep -q '^ACCEPT' "$work/https.log"

    environment=(SIGNADOT_ORG=acme SIGNADOT_API_KEY=invented-key
        "SIGNADOT_API_URL=https://$(sed -n 's/^ACCEPT //p' "$work/https.log")")
    if sandscope list --timeout 30 >"$work/list.log" 2>&1 || ! grep -qi certificate "$work/list.log"; then
        fail "an unknown certificate was not refused"
    fi
    environment+=(SANDSCOPE_CA_FILE=/tmp/ca.pem)
    sandscope list --timeout 30 >"$work/list.log" 2>&1 || fail "list over HTTPS"
    grep -q served-over-https "$work/list.log" || fail "the list lacks the server's sandbox"
    passed "it lists over HTTPS, and refuses a certificate that it does not trust"
}

make_root
if [[ $package == *.deb ]]; then install_deb; else unpack_tarball; fi
check_https
check_x11
if [[ $package == *.deb ]]; then remove_deb; else check_wayland; fi
