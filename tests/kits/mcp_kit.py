"""A real MCP client, in this process, at one seat of a game."""

from contextlib import asynccontextmanager

from mcp import Client

from radlog.interfaces.mcp.seat import ModelSeat
from radlog.interfaces.mcp.server import build


def caller(client):
    async def call(tool, **arguments):
        result = await client.call_tool(tool, arguments)
        assert result.is_error == ("refused" in result.structured_content)
        return {**result.structured_content, "text": result.content[0].text}

    return call


@asynccontextmanager
async def seated(session, seat, **how):
    async with Client(build(ModelSeat(session, seat, **how))) as client:
        yield caller(client)
