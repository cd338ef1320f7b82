#!/usr/bin/env bash
# Builds the packages.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

(($#)) || set -- deb tar rpm

STAGING=$ROOT/build/staging

# build_program PRESET TARGET...
build_program() {
    # An earlier configuration may have found no tool to render the icons with.
    cmake --preset "$1" ${SANDSCOPE_PACKAGER:+-DSANDSCOPE_PACKAGER="$SANDSCOPE_PACKAGER"} >/dev/null
    build "$@"
}

# Sets BUNDLE to the name of a folder in STAGING that holds the program and its libraries.
make_bundle() {
    need_to_run librsvg2-bin patchelf qt6-wayland libsecret-1-0
    build_program release sandscope
    BUNDLE=sandscope-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/release/CMakeCache.txt)
    BUNDLE+=-linux-$(uname -m)
    bash scripts/packages/bundle.sh build/release "$STAGING/$BUNDLE"
}

# Each of these leaves its package in STAGING.

package_deb() {
    need_to_run librsvg2-bin file dpkg-dev
    build_program release sandscope
    cpack --config build/release/CPackConfig.cmake -B "$STAGING" >&2
}

package_tar() {
    make_bundle
    tar -C "$STAGING" --owner=0 --group=0 --sort=name -czf "$STAGING/$BUNDLE.tar.gz" "$BUNDLE"
}

package_rpm() {
    need rpm
    make_bundle
    rpmbuild --quiet -bb --define "_topdir $STAGING/rpm" --define "bundle $STAGING/$BUNDLE" \
        build/release/packaging/sandscope.spec >&2
    mv "$STAGING"/rpm/RPMS/*/*.rpm "$STAGING"
}

package_windows() {
    if ! is_debian_13; then
        ./dev in 13 package windows >/dev/null
        cp build/debian-13/packages/*.exe "$STAGING"
        return
    fi
    need_for_windows librsvg2-bin icoutils nsis
    build_program windows sandscope sandscope_console
    cmake --install build/windows --prefix "$STAGING/files" --strip >/dev/null
    makensis -V2 -WX -DSTAGING="$STAGING" build/windows/packaging/installer.nsi >&2
}

declare -A SUFFIXES=([deb]=deb [tar]=tar.gz [rpm]=rpm [windows]=exe)
for format in "$@"; do
    [[ -v SUFFIXES[$format] ]] || die "the formats are deb, tar, rpm and windows."
done

umask 022
mkdir -p build/packages
for format in "$@"; do
    rm -rf "$STAGING" build/packages/sandscope*."${SUFFIXES[$format]}"
    mkdir "$STAGING"
    "package_$format"
    mv "$STAGING"/sandscope*."${SUFFIXES[$format]}" build/packages/
done
rm -rf "$STAGING"
ls -d build/packages/*
