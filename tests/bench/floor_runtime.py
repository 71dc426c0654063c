"""The floor for a run: the SDK and its runtime on the refund story, with no trace, shop or Blob.

Start it with an empty environment. For each line that it reads, `fresh` or `next`, it prints the seconds that
a new runtime takes to its first result, or that one more customer takes on a running one.
"""

import asyncio
import json
import statistics
import sys
import time
import uuid

import claude_agent_sdk as sdk
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from whiteboard_tui.engine.worker.model.server import serve_on_loopback, streamed

TOOLS = ("lookup_order", "refund_customer", "escalate_to_human")
CUSTOMERS = 40
ran = []


async def model(request):
    body = await request.json()
    step = sum(message["role"] == "assistant" for message in body["messages"])
    block, stop = {"type": "text", "text": "Ada will be in touch."}, "end_turn"
    if step < len(TOOLS):
        call = {"id": f"toolu_{uuid.uuid4().hex}", "name": f"mcp__support__{TOOLS[step]}"}
        block, stop = {"type": "tool_use", **call, "input": {"amount": 2000}}, "tool_use"
    message = {
        "id": f"msg_{uuid.uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
    }
    lines = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in streamed(message, [block], stop))
    return Response("".join(lines), media_type="text/event-stream")


def tool(name):
    async def handler(_):
        ran.append(name)
        return {"content": [{"type": "text", "text": "{}"}]}

    return sdk.SdkMcpTool(name, name, {"amount": float}, handler)


async def guard(*_):
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}


async def timed(client, *messages):
    began = time.perf_counter()
    ran.clear()
    for message in messages:
        await client.query(message)
        async for _ in client.receive_response():
            pass
    assert ran == ["lookup_order", "escalate_to_human"], ran
    return time.perf_counter() - began


async def main():
    port, _serving = serve_on_loopback(Starlette(routes=[Route("/v1/messages", model, methods=["POST"])]))
    options = sdk.ClaudeAgentOptions(
        system_prompt="Support.",
        tools=[],
        setting_sources=[],
        strict_mcp_config=True,
        permission_mode="default",
        mcp_servers={"support": sdk.create_sdk_mcp_server("support", tools=[*map(tool, TOOLS)])},
        allowed_tools=[f"mcp__support__{name}" for name in TOOLS],
        hooks={"PreToolUse": [sdk.HookMatcher(matcher="mcp__support__refund_customer", hooks=[guard])]},
        env={"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}", "ANTHROPIC_API_KEY": "offline-placeholder"},
    )
    while wanted := (await asyncio.to_thread(sys.stdin.readline)).strip():
        began = time.perf_counter()
        async with sdk.ClaudeSDKClient(options) as client:
            await timed(client, "Refund, please.")
            seconds = time.perf_counter() - began
            if wanted == "next":
                times = [await timed(client, "/clear", "Refund, please.") for _ in range(CUSTOMERS)]
                seconds = statistics.median(times)
        print(seconds, flush=True)


asyncio.run(main())
