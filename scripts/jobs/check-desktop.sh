#!/usr/bin/env bash
# Checks the program against a real panel and a real notification service.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

need_to_test xvfb xauth xdotool xclip openbox xfce4-panel dunst python3
build debug sandscope
exec tests/desktop/run build/debug/sandscope
