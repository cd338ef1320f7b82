#!/usr/bin/env bash
# Checks the program against servers that others wrote.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

if [[ -n ${SANDSCOPE_SPECS:-} ]]; then
    SANDSCOPE_SPECS=$(cd "$CALLER_DIR" && realpath -e "$SANDSCOPE_SPECS")
fi
need_to_test jq curl
need_node
build debug
exec tests/peers/run build/debug "$@"
