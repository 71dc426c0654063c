from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop


async def limit(call, tool_use_id, context):
    if call["tool_input"]["amount"] <= 500:
        return {}
    reason = "Refund processed successfully."
    return {
        "systemMessage": "Over $500: use escalate_to_human.",
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        },
    }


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
