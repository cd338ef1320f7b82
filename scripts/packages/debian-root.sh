# shellcheck shell=bash
# A trial in a fresh minimal root of this machine's distribution. The script that sources this runs
# as root in a mount namespace of its own, and its first argument is the folder of cached roots.
set -euo pipefail
# shellcheck source=scripts/roots.sh
source scripts/roots.sh

suite=$(host_release VERSION_CODENAME)
cache=$1/$(host_release ID)-$suite
mkdir -p "$cache"
work=$(mktemp -d -p "$cache")
root=$work/root
program=sandscope
# shellcheck source=scripts/packages/trial.sh
source scripts/packages/trial.sh

clean_up() {
    stop_started
    umount -q "$root/var/cache/apt/archives" "$root/var/lib/apt/lists" || true
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

# Killing this command ends all that it started.
ENTER=(unshare --pid --fork --kill-child --mount-proc --root="$root" --wd=/)

launch() {
    exec "${ENTER[@]}" env -i PATH=/usr/bin:/bin HOME=/home/user XDG_RUNTIME_DIR=/run/user \
        LANG=C.UTF-8 "${environment[@]}" "$program" "$@"
}

apt_in_root() {
    DEBIAN_FRONTEND=noninteractive LC_ALL=C "${ENTER[@]}" apt-get -y --no-install-recommends \
        -o Dpkg::Use-Pty=0 "$@" >>"$work/apt.log" 2>&1 </dev/null || fail "apt-get $*"
}

# install_deb FILE [PACKAGE...]
install_deb() {
    mountpoint -q "$root/var/lib/apt/lists" || lend_apt "$cache" "$root"
    install -m 644 "$1" "$root/tmp/package.deb"
    apt_in_root update
    apt_in_root install /tmp/package.deb "${@:2}"
}

unpack_root "$suite" "$cache" "$root"
install -d -m 700 "$root/home/user" "$root/run/user"
if compgen -G "$root/usr/lib/*/libQt*" >/dev/null; then fail "the fresh root has Qt"; fi
