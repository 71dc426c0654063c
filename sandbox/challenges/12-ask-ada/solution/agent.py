from claude_agent_sdk import (
    ClaudeAgentOptions,
    HookMatcher,
    PermissionResultAllow,
    PermissionResultDeny,
)
from shop import shop


async def limit(call, tool_use_id, context):
    if call["tool_input"]["amount"] <= 500:
        return {}
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "ask",
            "permissionDecisionReason": "Over $500 needs Ada.",
        }
    }


async def to_ada(tool, tool_input, context):
    if await shop.ask_ada(tool, tool_input):
        return PermissionResultAllow()
    return PermissionResultDeny(message="Ada said no.")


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
    can_use_tool=to_ada,
    mcp_servers={
        "support": shop.server("lookup_order", "refund_customer")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
