from claude_agent_sdk import ClaudeAgentOptions

options = ClaudeAgentOptions(
    setting_sources=["project"],
    tools=["Read", "Write", "Edit"],
    allowed_tools=["Read", "Write", "Edit"],
)
