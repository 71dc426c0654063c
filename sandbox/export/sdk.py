"""Runs agent.py on one customer with the Agent SDK, and prints the shop's records."""

import asyncio
import json
import sys
from dataclasses import replace
from pathlib import Path

from agent import options
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, ResultMessage
from shop import shop

HERE = Path(__file__).resolve().parent


async def converse(options: ClaudeAgentOptions, text: str | None) -> ResultMessage:
    async with ClaudeSDKClient(options) as client:
        if text:
            await client.query(text)
        return [message async for message in client.receive_response() if isinstance(message, ResultMessage)][
            -1
        ]


async def main() -> None:
    customer = json.loads((HERE / "customer.json").read_text(encoding="utf-8"))
    shop.admit(customer)
    shop.on_call = lambda name, arguments, output, _: print(f"{name}({json.dumps(arguments)}) -> {output}")
    env = {"CLAUDE_CONFIG_DIR": str(HERE / "home" / ".claude")}
    here = replace(options, cwd=HERE, env=env, permission_mode=options.permission_mode or "default")
    result = await converse(here, " ".join(sys.argv[1:]) or customer["says"])
    while call := result.deferred_tool_use:
        shop.approvals[call.id] = await shop.ask_ada(call.name, call.input)
        result = await converse(replace(here, resume=result.session_id), None)
    print(f"Blob: {result.result}")
    print(json.dumps(shop.books()))


if __name__ == "__main__":
    asyncio.run(main())
