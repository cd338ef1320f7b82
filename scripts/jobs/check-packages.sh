#!/usr/bin/env bash
# Builds the packages and checks them.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

(($#)) || set -- metadata deb tar rpm source workflow

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

passed() { echo "ok: $*"; }

in_fresh_root() {
    need mmdebstrap xvfb xdotool weston openssl
    as_root bash scripts/packages/fresh-root.sh "$CACHE/roots" "$1"
}

check_metadata() {
    need_to_run desktop-file-utils appstream man-db zsh fish
    build release sandscope
    cmake --install build/release --prefix "$WORK/usr" >/dev/null
    local share=$WORK/usr/share

    desktop-file-validate "$share"/applications/*.desktop
    # The project has no homepage, which AppStream 1.0 warns of.
    local allowed=()
    [[ $(LC_ALL=C appstreamcli --version) == *': 0.'* ]] || allowed=(--override=url-homepage-missing=info)
    appstreamcli validate --no-net "${allowed[@]}" "$share"/metainfo/*.xml
    passed "the desktop entry and the metainfo are valid"

    (isolate_home "$WORK/home" && bash scripts/packages/check-help.sh "$WORK/usr")
    passed "the manual page and the completions agree with --help"
}

check_deb() {
    need lintian
    ./dev package deb >/dev/null
    lintian --fail-on error,warning build/packages/*.deb
    passed "lintian has no errors or warnings"
    in_fresh_root build/packages/*.deb
}

check_tar() {
    ./dev package tar >/dev/null
    in_fresh_root build/packages/*.tar.gz
}

check_rpm() {
    need rpmlint
    ./dev package rpm >/dev/null
    rpmlint --strict --config packaging/linux/rpmlint.toml build/packages/*.rpm
    passed "rpmlint has no errors or warnings"
}

check_source() {
    need_to_run git
    build release sandscope
    local flags listing
    flags=$(sed -n 's/^CMAKE_CXX_FLAGS_RELEASE:STRING=//p' build/release/CMakeCache.txt)
    git clone -q "file://$ROOT" "$WORK/clone"
    (
        cd "$WORK/clone" || exit
        # No preset, but the release's flags and folder, so that ccache has the objects already.
        export CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD
        export CCACHE_NOHASHDIR=1
        export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        cmake -S . -B build/release -DCMAKE_CXX_FLAGS_RELEASE="$flags"
        cmake --build build/release --parallel "$(nproc)"
        cmake --install build/release --prefix "$WORK/installed"
    ) >"$WORK/source.log" 2>&1 || die "$(tail -n 40 "$WORK/source.log")"
    if grep -q -e -Werror "$WORK/clone/build/release/build.ninja"; then
        die "a plain build treats warnings as errors."
    fi
    rm -rf "$WORK/clone"
    listing=$(isolate_home "$WORK/home" && cd / && "$WORK/installed/bin/sandscope" list --demo -o json)
    [[ $listing == *'"health"'* ]] || die "the installed program listed no sandbox."
    passed "the last commit builds, installs and runs with its clone deleted"
}

check_workflow() {
    need shellcheck
    local actionlint=actionlint
    command -v actionlint >/dev/null || actionlint=$(conda_env actionlint actionlint)/bin/actionlint
    "$actionlint" .github/workflows/*.yml
    passed "actionlint has no findings"
}

for name in "$@"; do
    declare -F "check_$name" >/dev/null ||
        die "the checks are metadata, deb, tar, rpm, source and workflow."
done
for name in "$@"; do
    say "== $name"
    "check_$name"
done
say "All passed in $SECONDS s."
