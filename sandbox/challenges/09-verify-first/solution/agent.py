import json

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop

verified = set()  # (session_id, customer_id)


def deny(reason):
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    }


async def record(call, tool_use_id, context):
    found = json.loads(call["tool_response"][0]["text"])
    if found["verified"] is True:
        verified.add((call["session_id"], found["customer_id"]))
    return {}


async def gate(call, tool_use_id, context):
    payee = call["tool_input"]["customer_id"]
    if (call["session_id"], payee) not in verified:
        return deny("Not verified. Call get_customer first.")
    return {}


options = ClaudeAgentOptions(
    hooks={
        "PreToolUse": [
            HookMatcher(
                matcher="mcp__support__refund_customer",
                hooks=[gate],
                on_failure="block",
            ),
        ],
        "PostToolUse": [
            HookMatcher(
                matcher="mcp__support__get_customer",
                hooks=[record],
            ),
        ],
    },
    mcp_servers={
        "support": shop.server("get_customer", "refund_customer")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
