#!/usr/bin/env bash
# Builds the tests for Windows, and runs them under Wine.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

is_debian_13 || exec ./dev in 13 test-wine "$@"

need_for_windows wine wine64 xvfb xauth fonts-dejavu-core
build windows

work=$(mktemp -d)
# shellcheck source=scripts/windows/wine.sh
source scripts/windows/wine.sh
trap 'stop_wine; rm -rf "$work"' EXIT
"${WINE[@]}" wineboot --init 2>/dev/null

# The tests empty their PATH, so the libraries go where Windows always looks.
compiler=x86_64-w64-mingw32-g++-posix
cp -t "$DRIVE_C/windows/system32" "$SANDSCOPE_WINDOWS_LIBRARIES"/bin/*.dll \
    "$("$compiler" -print-file-name=libgcc_s_seh-1.dll)" \
    "$("$compiler" -print-file-name=libstdc++-6.dll)" \
    "$("$compiler" -print-file-name=libwinpthread-1.dll)"

# One at a time, since they share Wine's store of passwords. With no console, Qt Test would write
# its results to the debugger. Wine passes on Qt's variables only if their names begin with WINE.
"${WINE[@]}" WINEQT_FORCE_STDERR_LOGGING=1 \
    WINEQT_PLUGIN_PATH="Z:$SANDSCOPE_WINDOWS_LIBRARIES/plugins" \
    WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu xvfb-run -a ctest --preset windows "$@"
