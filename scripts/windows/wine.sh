# shellcheck shell=bash
# A Wine of its own in the folder `work`, which the script that sources this has set. It has its own
# registry, files and stored passwords, and none of the user's variables.
: "${work:?}"

# The overrides keep Wine from offering downloads, and from adding to the desktop's menu.
WINE=(env -i PATH=/usr/bin HOME="$work" LANG=C.UTF-8 WINEDEBUG=-all
    'WINEDLLOVERRIDES=mscoree=;mshtml=;winemenubuilder.exe=')
# shellcheck disable=SC2034 # The callers read it.
DRIVE_C=$work/.wine/drive_c

stop_wine() { "${WINE[@]}" wineserver --kill || true; }
