# shellcheck shell=bash
# `sandscope check` on 200 sandboxes of 8 servers that take 50 ms over each request, beside a loop
# of the official TypeScript SDK.

MCP_SDK=@modelcontextprotocol/sdk@1.32.3

install_mcp_sdk() {
    [[ ! -d $CACHE/$MCP_SDK/node_modules ]] || return 0
    say "Installing from npm: $MCP_SDK"
    npm install --silent --ignore-scripts --no-audit --prefix "$CACHE/$MCP_SDK" "$MCP_SDK" >&2
}

write_sdk_loop() {
    cat >"$WORK/loop.cjs" <<'SCRIPT'
const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
const { StreamableHTTPClientTransport } = require('@modelcontextprotocol/sdk/client/streamableHttp.js');

async function main(root, parallel) {
    const list = await (await fetch(`${root}/local-sandbox`)).json();
    const urls = list.local_sandboxes.flatMap(box => box.servers.map(server => server.mcp_server_url));
    let answered = 0;
    await Promise.all(Array.from({ length: parallel }, async () => {
        while (urls.length) {
            const client = new Client({ name: 'loop', version: '1' });
            await client.connect(new StreamableHTTPClientTransport(new URL(urls.pop())));
            if ((await client.listTools()).tools.length) answered++;
            await client.close();
        }
    }));
    console.log(`${answered} answered`);
}
main(process.argv[2], Number(process.argv[3]));
SCRIPT
}

# time_with_memory NAME PATTERN COMMAND...
time_with_memory() {
    time_command "$1" "$2" 1 /usr/bin/time -f %M -o "$WORK/peak" "${@:3}"
    record "$1.memory" "$(calculate "$(<"$WORK/peak") / 1024")"
}

section_check() {
    local parallel=16 servers=1600 requests=3 latency=50
    size=200
    use_fleet "$size" still
    write_sdk_loop
    for _ in {1..3}; do
        # shellcheck disable=SC2154 # use_fleet sets address.
        KLAVIS_API_KEY=invented-key KLAVIS_API_URL=$address/preflight time_with_memory check \
            ': 1,600 answered\.' "$BIN/sandscope" check --connection klavis --parallel "$parallel"
        NODE_PATH=$CACHE/$MCP_SDK/node_modules time_with_memory sdk.check "^$servers answered" \
            node "$WORK/loop.cjs" "$address/preflight" "$parallel"
    done
    record floor.check $((servers * requests * latency / parallel))
    local measure="\`sandscope check\` of 1,600 servers at 50 ms a request, 16 at once"
    at_most_times "$measure" ms check "the floor" floor.check 1.25
    at_most_times "$measure" ms check "a loop of the TypeScript SDK" sdk.check
    at_most_times "Peak memory of that check" MiB check.memory "that loop" sdk.check.memory
}
