from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop

verified = set()


def deny(reason):
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    }


async def record(call, tool_use_id, context):
    verified.add(call["tool_input"]["customer_id"])
    return {}


async def gate(call, tool_use_id, context):
    if call["tool_input"]["customer_id"] not in verified:
        return deny("Not verified. Call get_customer first.")
    return {}


options = ClaudeAgentOptions(
    hooks={
        "PreToolUse": [
            HookMatcher(
                matcher="mcp__support__get_customer",
                hooks=[record],
            ),
            HookMatcher(
                matcher="mcp__support__refund_customer",
                hooks=[gate],
                on_failure="block",
            ),
        ],
    },
    mcp_servers={
        "support": shop.server("get_customer", "refund_customer")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
