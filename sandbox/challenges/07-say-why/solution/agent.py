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
    if call["tool_input"]["amount"] <= 500:
        return {}
    return deny(
        "Not paid: this is over the $500 limit. Do not retry or "
        "split it. Call escalate_to_human with the details."
    )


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
        "support": shop.server("refund_customer", "escalate_to_human")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
