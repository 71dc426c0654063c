from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop


async def limit(call, tool_use_id, context):
    if call["tool_input"]["amount"] > 500:
        deny = {"permissionDecision": "deny", "permissionDecisionReason": "Over $500 needs a person."}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **deny}}
    return {}


options = ClaudeAgentOptions(
    hooks={"PreToolUse": [HookMatcher(matcher="mcp__support__refund_customer", hooks=[limit])]},
    mcp_servers={"support": shop.server("lookup_order", "refund_customer")},
    allowed_tools=["mcp__support__*"],
    tools=[],
)
