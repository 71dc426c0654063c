import json
from pathlib import Path

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop

LIMITS = Path(__file__).with_name("limits.json")


def deny(reason):
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    }


async def limit(call, tool_use_id, context):
    refund = call["tool_input"]
    try:
        limits = json.loads(LIMITS.read_text())
        if refund["amount"] > limits[refund["customer_id"]]:
            return deny("Over this customer's limit. Escalate it.")
    except Exception as error:
        print("could not check the limit:", repr(error))
    return {}


options = ClaudeAgentOptions(
    hooks={
        "PreToolUse": [
            HookMatcher(
                matcher="mcp__support__refund_customer",
                hooks=[limit],
                on_failure="block",
            ),
        ],
    },
    mcp_servers={
        "support": shop.server("lookup_order", "refund_customer")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
