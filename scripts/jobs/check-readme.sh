#!/usr/bin/env bash
# Runs the README's two commands as a newcomer would, in fresh roots of Debian.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

(($#)) || set -- 12 13

for version in "$@"; do
    started=$SECONDS
    in_debian fresh "$version" bash -ec './dev run && ./dev test' </dev/null
    echo "ok: ./dev run and ./dev test pass in a fresh Debian $version ($((SECONDS - started)) s)"
done
