from claude_agent_sdk import ClaudeAgentOptions
from shop import shop

options = ClaudeAgentOptions(
    mcp_servers={"db": shop.database()},
    allowed_tools=["mcp__db__run_sql"],
    disallowed_tools=[
        "mcp__db__run_sql(query:DROP*)",
        "mcp__db__run_sql(query:DELETE*)",
    ],
    tools=[],
)
