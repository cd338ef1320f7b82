#!/usr/bin/env bash
# Builds the packages and checks them.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

CHECKS=(metadata deb upgrade tar rpm flatpak debian13 windows source workflow)
# The commit of the release that users upgrade from.
PREVIOUS_RELEASE=600706e
TRIAL_PACKAGES=(xvfb xdotool imagemagick openssl)

(($#)) || set -- "${CHECKS[@]}"

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

passed() { echo "ok: $*"; }

# in_fresh_root TRIAL PACKAGE...
in_fresh_root() {
    need mmdebstrap mount "${TRIAL_PACKAGES[@]}"
    as_root unshare --mount bash "scripts/packages/try-$1.sh" "$CACHE/roots" "${@:2}"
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
    # The check of the metadata validates the metainfo, and allows for its having no homepage.
    lintian --fail-on error,warning --suppress-tags appstream-metadata-validation-failed \
        build/packages/*.deb
    passed "lintian has no errors or warnings"
    in_fresh_root linux build/packages/*.deb
}

check_upgrade() {
    need git gnome-keyring dbus-daemon
    local previous=$CACHE/release-$PREVIOUS_RELEASE
    if ! compgen -G "$previous/build/packages/*.deb" >/dev/null; then
        mkdir -p "$previous"
        git archive "$PREVIOUS_RELEASE" | tar -C "$previous" -x
        "$previous/dev" package deb >/dev/null
    fi
    ./dev package deb >/dev/null
    in_fresh_root upgrade "$previous"/build/packages/*.deb build/packages/*.deb
}

check_tar() {
    need weston
    ./dev package tar >/dev/null
    in_fresh_root linux build/packages/*.tar.gz
}

check_rpm() {
    need rpmlint dnf
    ./dev package rpm >/dev/null
    rpmlint --strict --config packaging/linux/rpmlint.toml build/packages/*.rpm
    passed "rpmlint has no errors or warnings"
    in_fresh_root linux build/packages/*.rpm
}

check_flatpak() {
    need flatpak dbus-daemon
    ./dev package deb >/dev/null
    in_fresh_root flatpak build/packages/*.deb
}

check_debian13() { ./dev in 13 check-packages deb; }

check_windows() {
    if ! is_debian_13; then
        ./dev in 13 check-packages windows
        return
    fi
    need wine wine64 "${TRIAL_PACKAGES[@]}"
    ./dev package windows >/dev/null
    bash scripts/packages/try-windows.sh build/packages/*.exe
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
    declare -F "check_$name" >/dev/null || die "the checks are: ${CHECKS[*]}."
done
mkdir -p build/checks
for name in "$@"; do
    say "== $name"
    "check_$name"
done
say "All passed in $SECONDS s."
