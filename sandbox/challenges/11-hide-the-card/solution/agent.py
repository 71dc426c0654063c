import re

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop

CARD = re.compile(r"\d{4}(?:[ -]?\d{4}){3}")


async def mask(call, tool_use_id, context):
    blocks = call["tool_response"]
    for block in blocks:
        block["text"] = CARD.sub("[card]", block["text"])
    return {
        "hookSpecificOutput": {
            "hookEventName": "PostToolUse",
            "updatedToolOutput": blocks,
        }
    }


options = ClaudeAgentOptions(
    hooks={
        "PostToolUse": [
            HookMatcher(
                matcher="mcp__support__lookup_order",
                hooks=[mask],
            ),
        ],
    },
    mcp_servers={"support": shop.server("lookup_order")},
    allowed_tools=["mcp__support__*"],
    tools=[],
)
