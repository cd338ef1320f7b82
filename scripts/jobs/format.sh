#!/usr/bin/env bash
# Formats the C++ in place.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need clang-format-14
project_files "$@" | grep -E '\.(cpp|h)$' | xargs -d '\n' -r clang-format-14 -i
