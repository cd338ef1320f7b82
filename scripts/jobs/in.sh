#!/usr/bin/env bash
# Runs another job in a root of Debian 12 or 13.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

(($# >= 2)) || die "name a release of Debian and a job, as in: ./dev in 13 package deb"
in_debian kept "$1" ./dev "${@:2}"
