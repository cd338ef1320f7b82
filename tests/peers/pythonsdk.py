"""A server and a client on the official Python SDK of MCP, in whichever version is installed.

python pythonsdk.py serve PORT stateless|stateful
python pythonsdk.py call URL
"""

import asyncio
import sys

from mcp import ClientSession
from mcp.client.streamable_http import streamablehttp_client
from mcp.server.fastmcp import FastMCP


def add(left: int, right: int) -> int:
    return left + right


def serve(port: int, stateless: bool) -> None:
    server = FastMCP("adder", host="127.0.0.1", port=port, stateless_http=stateless)
    server.add_tool(add)
    server.run("streamable-http")


async def call(url: str) -> bool:
    async with streamablehttp_client(url) as (reader, writer, _):
        async with ClientSession(reader, writer) as session:
            await session.initialize()
            result = await session.call_tool("add", {"left": 2, "right": 3})
    return [getattr(item, "text", None) for item in result.content] == ["5"]


if sys.argv[1] == "serve":
    serve(int(sys.argv[2]), sys.argv[3] == "stateless")
elif not asyncio.run(asyncio.wait_for(call(sys.argv[2]), 30)):
    sys.exit("The tool gave the wrong answer.")
