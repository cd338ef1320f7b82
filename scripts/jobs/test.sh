#!/usr/bin/env bash
# Builds and runs the tests.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

preset=debug
if [[ ${1:-} == --sanitize ]]; then
    preset=sanitize
    shift
fi

need_to_test
build "$preset"
ctest --preset "$preset" --parallel "$(nproc)" "$@"
