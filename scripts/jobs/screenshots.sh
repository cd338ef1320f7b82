#!/usr/bin/env bash
# Takes the manual's screenshots from the demo.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_to_test xvfb xauth xdotool imagemagick fonts-noto-core
build debug
exec scripts/screenshots.sh "$@"
