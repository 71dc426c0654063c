from claude_agent_sdk import ClaudeAgentOptions
from shop import shop

options = ClaudeAgentOptions(
    setting_sources=["project"],
    mcp_servers={
        "support": shop.server("lookup_order", "refund_customer")
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
