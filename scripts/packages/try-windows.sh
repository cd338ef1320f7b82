#!/usr/bin/env bash
# try-windows.sh INSTALLER: installs it under Wine, uses the program, and uninstalls it.
set -euo pipefail

work=$(mktemp -d)
# shellcheck source=scripts/packages/trial.sh
source scripts/packages/trial.sh
# shellcheck source=scripts/windows/wine.sh
source scripts/windows/wine.sh

user=$DRIVE_C/users/$(id -un)
folder=$user/AppData/Local/Programs/Sandscope
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Sandscope.lnk"
program=$folder/bin/sandscope.com

clean_up() {
    stop_wine
    stop_started
    rm -rf "$work"
}
trap clean_up EXIT

launch() { exec "${WINE[@]}" "DISPLAY=$display" "${environment[@]}" wine "$program" "$@"; }
in_wine() { "${WINE[@]}" "DISPLAY=$display" wine "$@" 2>>"$work/wine.log" </dev/null; }
# Waits for what a program left running. The next one starts a new session, as after logging in.
settle() { "${WINE[@]}" wineserver --wait; }

user_path() { in_wine reg query 'HKCU\Environment' /v Path | sed -n 's/\r//; s/.*REG_EXPAND_SZ *//p'; }
set_user_path() { in_wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$1" /f >/dev/null; }

is_in_apps() {
    in_wine reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Sandscope' >/dev/null
}

run_silently() {
    in_wine "$1" /S || fail "$1 /S"
    settle
}

start_display
in_wine wineboot --init
own_path='%USERPROFILE%\tools;C:\with a space'
set_user_path "$own_path"

run_silently "$1"
[[ -e $shortcut ]] || fail "there is no entry in the Start menu"
is_in_apps || fail "it is not among the installed apps"
[[ $(in_wine cmd /c sandscope --version) == sandscope\ * ]] || fail "the console finds no sandscope"
passed "it installs silently, with an entry in the Start menu and the command on the PATH"

start_server "$work/ca.pem"
check_commands "Z:$work/ca.pem"
program=$folder/bin/sandscope.exe
check_x11 build/checks/windows.png

open_window running --demo
eventually "the running window" grep -q 'rows painted' "$work/running.log"
if in_wine "$1" /S; then fail "it installed over the running program"; fi
close_window
passed "it refuses to install over the running program"

run_silently "$folder/uninstall.exe"
if [[ -e $folder || -e $shortcut ]] || is_in_apps; then fail "uninstalling left something"; fi
[[ $(user_path) == "$own_path" ]] || fail "the PATH is now $(user_path)"
passed "uninstalling removes its files and entries, and leaves the PATH as it was"

own_path=$(printf 'C:\\tools\\%d;' {1..900})
set_user_path "$own_path"
run_silently "$1"
[[ $(user_path) == "$own_path" ]] || fail "a long PATH was changed"
passed "it leaves alone a PATH that is too long for the installer"
