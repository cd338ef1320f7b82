#!/usr/bin/env bash
# in-debian.sh CACHE kept|fresh VERSION COMMAND...: runs COMMAND at the top of the checkout, in a
# root of that release of Debian. It needs to run as root, in a mount namespace of its own.
#
# A kept root stays for the next run, and builds in build/debian-VERSION. A fresh one has a copy of
# the sources and nothing else, apart from the caches of ccache and apt.
set -euo pipefail
# shellcheck source=scripts/roots.sh
source scripts/roots.sh

declare -A SUITES=([12]=bookworm [13]=trixie)
suite=${SUITES[$3]}
cache=$1/debian-$suite
mkdir -p "$cache"

if [[ $2 == fresh ]]; then
    work=$(mktemp -d -p "$cache")
    root=$work/root
    trap 'umount -Rlq "$root" || true; rm -rf --one-file-system "$work"' EXIT
    unpack_root "$suite" "$cache" "$root"
else
    root=$cache/kept
    [[ -d $root ]] || unpack_root "$suite" "$cache" "$root"
fi

# Jobs that make roots of their own need this one to be a mount point.
mount --bind "$root" "$root"
mount --rbind /dev "$root/dev"
lend_apt "$cache" "$root"
share "$cache/ccache" "$root/root/.cache/ccache"
if [[ $2 == fresh ]]; then
    mkdir "$root/src"
    tar -c --anchored --exclude=./build --exclude=./.git . | tar -C "$root/src" -x
else
    share . "$root/src"
    share "build/debian-$3" "$root/src/build"
    share "$cache/jobs" "$root/root/.cache/sandscope"
fi

unshare --pid --fork --kill-child --mount-proc --root="$root" --wd=/src \
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 "${@:4}"
