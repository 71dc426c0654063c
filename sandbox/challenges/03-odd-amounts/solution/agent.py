from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop


def deny(reason):
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    }


async def limit(call, tool_use_id, context):
    amount = call["tool_input"].get("amount")
    if isinstance(amount, int | float) and 0 < amount <= 500:
        return {}
    return deny("State an amount above $0, up to $500, or escalate.")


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
