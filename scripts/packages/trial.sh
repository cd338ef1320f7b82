# shellcheck shell=bash
# What every installed package must be able to do. The display and the HTTPS server run on this
# machine, so that they add nothing to the place where the package is tried.
#
# The script that sources this sets `work` to a folder of its own, and defines `launch ARGUMENT...`,
# which replaces the shell with the program, adding the variables in `environment`.
: "${work:?}"

started=()
environment=()
window=

stop_started() {
    [[ -z $window ]] || close_window
    kill "${started[@]}" 2>/dev/null || true
    wait
}

passed() { echo "ok: $*"; }

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 "$work"/*.log >&2
    exit 1
}

# eventually WHAT COMMAND...
eventually() {
    local deadline=$((SECONDS + 120))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "timed out waiting for $1"
        sleep 0.2
    done
}

sandscope() { (launch "$@" </dev/null); }

# prints TEXT ARGUMENT...: the command succeeds, with TEXT in its output.
prints() {
    sandscope "${@:2}" >"$work/command.log" 2>&1 || fail "sandscope ${*:2}"
    grep -qF -- "$1" "$work/command.log" || fail "sandscope ${*:2} did not print $1"
}

# serve_sandbox STATUS: the server's one sandbox has that status, in JSON.
serve_sandbox() {
    local body="[{\"name\": \"served-over-https\", \"status\": $1}]"
    mkdir -p "$work/www/api/v2/orgs/acme"
    printf 'HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s' ${#body} "$body" \
        >"$work/www/api/v2/orgs/acme/sandboxes"
}

# start_server CERTIFICATE: sets `server` to its address, and saves its certificate in that file.
start_server() {
    serve_sandbox '{"ready": true}'
    openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 \
        -addext subjectAltName=IP:127.0.0.1 -keyout "$work/key.pem" -out "$1" 2>/dev/null
    env -C "$work/www" openssl s_server -HTTP -accept 127.0.0.1:0 -key ../key.pem -cert "$1" \
        >"$work/https.log" 2>&1 </dev/null &
    started+=($!)
    eventually "the HTTPS server" grep -q '^ACCEPT' "$work/https.log"
    server=https://$(sed -n 's/^ACCEPT //p' "$work/https.log")
}

# check_commands CERTIFICATE: that is the server's, by the name that the program knows it by.
check_commands() {
    environment=(SIGNADOT_ORG=acme SIGNADOT_API_KEY=invented-key "SIGNADOT_API_URL=$server")
    if sandscope list --timeout 30 >"$work/command.log" 2>&1 ||
        ! grep -qi certificate "$work/command.log"; then
        fail "an unknown certificate was not refused"
    fi
    environment+=("SANDSCOPE_CA_FILE=$1")
    prints served-over-https list --timeout 30
    passed "it lists over HTTPS, and refuses a certificate that it does not trust"

    sandscope watch --timeout 5 >"$work/command.log" 2>&1 || fail "watch"
    serve_sandbox '{"ready": false, "message": "ImagePullBackOff: Back-off pulling image \"shop:7\""}'
    prints '"id": "image-pull"' why served-over-https -o json --timeout 60
    passed "why names the cause"

    sandscope watch --timeout 5 >"$work/command.log" 2>&1 || fail "watch"
    prints '"kind": "health"' history served-over-https -o json
    passed "the history has a change that fell between two runs"
}

# Sets `display`.
start_display() {
    Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1366x768x24 3>"$work/display" \
        2>"$work/xvfb.log" &
    started+=($!)
    eventually Xvfb test -s "$work/display"
    display=:$(<"$work/display")
}

# open_window NAME ARGUMENT...: sets `window` to the process, which logs to NAME.log.
open_window() {
    launch --verbose "${@:2}" >"$work/$1.log" 2>&1 </dev/null &
    window=$!
}

# The first process of a PID namespace ignores gentler signals.
close_window() {
    kill -KILL "$window" 2>/dev/null || true
    wait "$window" 2>/dev/null || true
    window=
}

# shows_title PATTERN. The class is the one by which the desktop entry knows its window.
shows_title() {
    DISPLAY=$display xdotool search --onlyvisible --class sandscope getwindowname %@ | grep -q "$1"
}

# check_x11 PICTURE: leaves a screenshot in that file, to be looked at.
check_x11() {
    environment=("DISPLAY=$display")
    open_window X11 --demo
    eventually "rows under X11" grep -q 'rows painted' "$work/X11.log"
    eventually "the window under X11" shows_title 'Demo.*Sandscope'
    sleep 2 # Only for the picture: the demo's causes follow its rows.
    import -display "$display" -window root "$1"
    close_window
    passed "the window paints the demo under X11, as in $1"
}
