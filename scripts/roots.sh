# shellcheck shell=bash
# Minimal Debian roots. The script that sources this runs as root, in a mount namespace of its own,
# so that no mount outlives it.

host_release() { sed -n "s/^$1=//p" /etc/os-release; }

# unpack_root SUITE CACHE FOLDER: makes FOLDER a minimal root of SUITE, from this machine's mirrors.
unpack_root() {
    local base=$2/base.tar
    if [[ ! -e $base ]]; then
        echo "Making a minimal $1 root, to be kept in $2" >&2
        local distribution
        distribution=$(host_release ID)
        # shellcheck disable=SC2016 # These are apt's variables.
        apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Identifier: Packages' "Origin: ${distribution^}" |
            sed "s/ $(host_release VERSION_CODENAME)/ $1/" | sort -u |
            mmdebstrap --quiet --variant=apt --format=tar --dpkgopt=force-unsafe-io "$1" "$base.$$" -
        mv "$base.$$" "$base"
    fi
    mkdir "$3"
    tar -C "$3" -xf "$base"
}

# share FOLDER MOUNT_POINT
share() {
    mkdir -p "$1" "$2"
    mount --bind "$1" "$2"
}

# lend_apt CACHE ROOT: lets apt in ROOT reach the mirrors, and keep its downloads in CACHE.
lend_apt() {
    cp /etc/hosts /etc/resolv.conf "$2/etc/"
    apt-config dump Acquire::http >"$2/etc/apt/apt.conf.d/50host"
    share "$1/archives" "$2/var/cache/apt/archives"
    share "$1/lists" "$2/var/lib/apt/lists"
}
