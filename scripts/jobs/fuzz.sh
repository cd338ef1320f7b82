#!/usr/bin/env bash
# Fuzzes the readers of untrusted input.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_to_test clang libclang-rt-dev
exec tests/fuzz/run "$@"
