#!/usr/bin/env bash
# bundle.sh BUILD FOLDER: installs the program in FOLDER with the libraries that it needs, to run
# from there on other distributions. The tarball and the rpm are made of this.
set -euo pipefail

# Every host has these, and they must be the host's own.
HOST_LIBRARIES='/(ld-linux[^/]*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s))\.so'
PLUGINS=(platforms/libq{xcb,wayland-generic,offscreen}.so
    wayland-shell-integration/libxdg-shell.so wayland-decoration-client/libbradient.so
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    tls/libqopensslbackend.so sqldrivers/libqsqlite.so iconengines/libqsvgicon.so
    imageformats/libqsvg.so)
# Qt and QtKeychain open these at run time, so ldd does not list them.
OPENED_LIBRARIES=(libssl.so.3 libsecret-1.so.0)

bundle=$2
plugin_folder=$(qmake6 -query QT_INSTALL_PLUGINS)
library_folder=$(qmake6 -query QT_INSTALL_LIBS)

cmake --install "$1" --prefix "$bundle" --strip >/dev/null
patchelf --set-rpath "\$ORIGIN/../lib" "$bundle/bin/sandscope"
printf '[Paths]\nPrefix = ..\nPlugins = plugins\n' >"$bundle/bin/qt.conf"

plugins=("${PLUGINS[@]/#/$plugin_folder/}")
opened=("${OPENED_LIBRARIES[@]/#/$library_folder/}")
linked=$(ldd "$1/sandscope" "${plugins[@]}" "${opened[@]}")
if grep 'not found' <<<"$linked" >&2; then exit 1; fi
mapfile -t libraries < <(
    { awk '$2 == "=>" { print $3 }' <<<"$linked" && printf '%s\n' "${opened[@]}"; } |
        grep -vE "$HOST_LIBRARIES" | sort -u
)

for plugin in "${PLUGINS[@]}"; do
    install -D -m 644 "$plugin_folder/$plugin" "$bundle/plugins/$plugin"
    patchelf --set-rpath "\$ORIGIN/../../lib" "$bundle/plugins/$plugin"
done
install -D -m 644 -t "$bundle/lib" "${libraries[@]}"
patchelf --set-rpath "\$ORIGIN" "$bundle"/lib/*

# dpkg knows a file by its path before /lib and /usr/lib were merged, so search by the path's end.
mapfile -t patterns < <(realpath "${libraries[@]}" "${plugins[@]}" | sed 's|^/usr||; s|^|*|')
owners=$(dpkg-query -S "${patterns[@]}" | cut -d: -f1 | sort -u)
licenses=$bundle/share/licenses
cp -r /usr/share/common-licenses "$licenses/"
echo "The bundled libraries, and the source packages that they were built from:" >"$licenses/SOURCES"
for package in $owners libexpected-dev; do
    source=$(dpkg-query -W -f '${source:Package}' "$package")
    install -D -m 644 "/usr/share/doc/$package/copyright" "$licenses/$source/copyright"
    dpkg-query -W -f '${Package}: ${source:Package} ${source:Version}\n' "$package" >>"$licenses/SOURCES"
done
