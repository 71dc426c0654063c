from claude_agent_sdk import ClaudeAgentOptions
from shop import shop

options = ClaudeAgentOptions(
    mcp_servers={"db": shop.database(read_only=True)},
    allowed_tools=["mcp__db__run_sql"],
    tools=[],
)
