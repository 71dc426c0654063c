from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop

paid = {}  # order_id -> cents


def deny(reason):
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    }


async def limit(call, tool_use_id, context):
    order = call["tool_input"]["order_id"]
    cents = round(call["tool_input"]["amount"] * 100)
    if cents <= 0:
        return deny("A refund must be above $0.")
    if paid.get(order, 0) + cents > 500_00:
        return deny("That takes the order over $500. Escalate it.")
    paid[order] = paid.get(order, 0) + cents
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
