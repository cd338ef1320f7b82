#!/usr/bin/env bash
# Builds the Linux packages.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

(($#)) || set -- deb tar rpm

packages=(librsvg2-bin file)
for format in "$@"; do
    case $format in
    deb) packages+=(dpkg-dev) ;;
    rpm) packages+=(rpm) ;;
    tar) packages+=(patchelf qt6-wayland libsecret-1-0) ;;
    *) die "the formats are deb, tar and rpm." ;;
    esac
done
need_to_run "${packages[@]}"

umask 022
# An earlier configuration may have found no tool to render the icons with.
cmake --preset release ${SANDSCOPE_PACKAGER:+-DSANDSCOPE_PACKAGER="$SANDSCOPE_PACKAGER"} >/dev/null
build release sandscope

mkdir -p build/packages
for format in "$@"; do
    rm -rf build/staging build/packages/sandscope*."$format"*
    mkdir build/staging
    if [[ $format == tar ]]; then
        bash scripts/packages/bundle.sh build/release build/staging
    else
        cpack --config build/release/CPackConfig.cmake -G "${format^^}" -B build/staging >&2
    fi
    mv build/staging/sandscope*."$format"* build/packages/
done
rm -rf build/staging
ls -d build/packages/*
