#!/usr/bin/env bash
# Checks that the FILEs include only what their layer may: app -> views -> models -> QtCore.
set -euo pipefail

qt_headers=$(qmake6 -query QT_INSTALL_HEADERS)

# Prints what is wrong with FILE including HEADER, which still has its opening quote or bracket.
fault_of() {
    case $1:$2 in
    *:[\"\<]*../*) echo "name a header by its path from the root" ;;
    models/*:?app/* | models/*:?views/*) echo "models may include neither views nor app" ;;
    views/*:?app/*) echo "views may not include app" ;;
    models/*:?tests/* | views/*:?tests/* | app/*:?tests/*) echo "only tests may include tests" ;;
    models/*:?bench/* | views/*:?bench/* | app/*:?bench/*) echo "only bench may include bench" ;;
    models/*:?Q* | models/*:?q*.h)
        local name=${2:1}
        [[ -f $qt_headers/QtCore/${name#QtCore/} ]] || echo "models may use only QtCore"
        ;;
    views/*:?[Qq]*)
        local name=${2:1}
        [[ ! -f $qt_headers/QtNetwork/${name#QtNetwork/} ]] || echo "views may not use QtNetwork"
        ;;
    esac
}

status=0
while IFS=: read -r file line text; do
    [[ $text =~ ([\"\<][^\"\>]+) ]] || continue
    fault=$(fault_of "$file" "${BASH_REMATCH[1]}")
    if [[ -n $fault ]]; then
        echo "$file:$line: error: $fault: $text"
        status=1
    fi
done < <(grep -HnE '^\s*#\s*include' -- "$@")
exit "$status"
