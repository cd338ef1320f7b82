#!/usr/bin/env bash
# Builds the optimised program.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_to_run
build release sandscope
say "Built build/release/sandscope"
