"""The names of real models. Setups read them from here, and a test holds other content to them."""

MESSAGES_API = "claude-haiku-5-5"
"""For code that calls the Messages API. It must accept a forced tool_choice, which the larger models refuse.

https://platform.claude.com/docs/en/models/haiku-5-5/migration-guide
"""

LIVE_DEFAULT = "haiku"
"""An alias, which the runtime resolves."""
