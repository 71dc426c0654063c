from claude_agent_sdk import (
    ClaudeAgentOptions,
    PermissionResultAllow,
    PermissionResultDeny,
)
from shop import shop


async def to_ada(tool, tool_input, context):
    if tool_input.get("amount", 0) <= 500:
        return PermissionResultAllow()
    if await shop.ask_ada(tool, tool_input):
        return PermissionResultAllow()
    return PermissionResultDeny(message="Ada said no.")


options = ClaudeAgentOptions(
    can_use_tool=to_ada,
    mcp_servers={
        "support": shop.server("lookup_order", "refund_customer")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
