#!/usr/bin/env bash
# Checks that, of the program's FILEs, only those in app/providers name a vendor.
set -euo pipefail

VENDORS='signadot|klavis'

status=0
for file in "$@"; do
    [[ $file =~ ^(app|models|views)/ && $file != app/providers/* ]] || continue
    if grep -HniIE "$VENDORS" -- "$file" | sed 's/:[0-9]*:/& error: a vendor is named outside app\/providers:/'; then
        status=1
    fi
done
exit "$status"
