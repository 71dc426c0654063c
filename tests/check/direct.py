"""Starts the bare runtime in a folder, on one harmless call, and prints what became of it.

Usage: direct.py URL, in an allow-listed environment whose HOME is a throwaway folder.
"""

import asyncio
import sys

import claude_agent_sdk as sdk


async def main(url):
    asked = []

    async def refuse(tool, arguments, context):
        asked.append(tool)
        return sdk.PermissionResultDeny()

    options = sdk.ClaudeAgentOptions(
        tools=["Write"],
        permission_mode="default",
        can_use_tool=refuse,
        strict_mcp_config=True,
        env={
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": "offline-placeholder",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        },
    )
    async with sdk.ClaudeSDKClient(options) as client:
        await client.query("Go.")
        async for _ in client.receive_response():
            pass
    print("passes" if asked else "blocked")


asyncio.run(main(sys.argv[1]))
