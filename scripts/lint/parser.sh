#!/usr/bin/env bash
# Checks that, of the FILEs, only tests and the benchmark use Qt's JSON parser, as a second opinion.
set -euo pipefail

! grep -Hn 'QJsonDocument::fromJson' -- "$@" | grep -E '^(app|models|views)/' |
    sed 's/:[0-9]*:/& error: use json::parse():/'
