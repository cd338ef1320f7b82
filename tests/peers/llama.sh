# shellcheck shell=bash disable=SC2154 # The variables and the helpers are those of tests/peers/run.
# Explains a sandbox with a real llama.cpp server. Its model is random, so this checks the protocol
# and says nothing of the answers.

# Usage: serve_llama CONTEXT_TOKENS
serve_llama() {
    llama_port=$(free_port)
    serve llama 'server is listening' "$llama/bin/llama-server" --model "$scratch/random.gguf" \
        --alias random --host 127.0.0.1 --port "$llama_port" --offline --no-ui --api-key right-key \
        --chat-template chatml --ctx-size "$1" --parallel 1 --threads 1
}

# Usage: explain_with_llama KEY [ARGUMENT...]
explain_with_llama() {
    "${clean[@]}" "SANDSCOPE_MODEL_URL=http://127.0.0.1:$llama_port/v1" SANDSCOPE_MODEL=random \
        "SANDSCOPE_MODEL_KEY=$1" "$build/sandscope" explain --with own \
        --file "$scratch/sandbox.json" "${@:2}"
}

# The model never stops by itself, so it writes one letter for each token that we allow it.
llama_answers() {
    explain_with_llama right-key -o json | jq -e '(.explanation | length > 500 and length <= 1024)
        and .citations == [] and (.warnings | length == 1 and (.[0] | test("limit of length")))'
}

llama_streams() {
    explain_with_llama right-key --ask 'Why?' | "$node" -e 'let pieces = 0;
        process.stdin.on("data", () => ++pieces).on("end", () => process.exit(pieces > 4 ? 0 : 1))'
}

# Usage: llama_refuses KEY WORDS
llama_refuses() {
    local said
    ! said=$(explain_with_llama "$1" 2>&1) && grep -F "$2" <<<"$said"
}

section_llama() {
    llama=$(conda_env llama 'llama.cpp=*=cpu*' gguf python=3.12) || fail "llama.cpp could not be installed"
    "$llama/bin/python" tests/peers/randommodel.py "$scratch/random.gguf"
    jq -n '{name: "web", spec: {cluster: "staging"}, status: {ready: false, reason: "RoutingNotReady",
        message: "DevMesh Sidecar absent on baseline shop/web"}}' >"$scratch/sandbox.json"

    serve_llama 4096
    check "llama.cpp: an answer" llama_answers
    check "llama.cpp: it streams" llama_streams
    check "llama.cpp: a wrong key" llama_refuses wrong-key 'refused the key (HTTP 401)'
    stop_servers
    serve_llama 256
    check "llama.cpp: an overlong prompt" llama_refuses right-key 'prompt is too long'
    stop_servers
}
