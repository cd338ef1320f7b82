#!/usr/bin/env bash
# Builds the program and starts it in the caller's folder.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_to_run ${WAYLAND_DISPLAY:+qt6-wayland}
build release sandscope

if (($# == 0)); then
    if [[ $OSTYPE == darwin* || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-} ]]; then
        set -- --demo
    else
        say "There is no display to open the window on, so here is the demo's list instead."
        set -- list --demo
    fi
fi
cd "$CALLER_DIR" || exit
exec "$ROOT/build/release/sandscope" "$@"
