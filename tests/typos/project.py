"""A small valid setup, for tests to put one mistake in."""

from dataclasses import dataclass

from click.testing import CliRunner

from whiteboard_tui.cli.main import main
from whiteboard_tui.course.course import Course

SETUP, AGENT, CUSTOMERS = "setups/mine/setup.toml", "setups/mine/agent.py.j2", "customers/mine.toml"
TEXTS = {
    SETUP: """\
title = "Mine"
summary = "Mine."
chapter = 1
customers = ["mine"]
files = { "agent.py" = "mine/agent.py.j2" }

[[toggle]]
key = "customer"
label = "Who"
help = "Who."
default = "mine"

[[toggle]]
key = "limit"
label = "Limit"
help = "The limit."
default = "low"
choices = [{ value = "low", label = "low" }, { value = "high", label = "high" }]
""",
    AGENT: """\
from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, tool
from shop import shop
# {{ limit }}
@tool("deploy", "Deploy.", {})
async def deploy(arguments):
    return {"content": [{"type": "text", "text": "deployed"}]}

options = ClaudeAgentOptions(tools=[], allowed_tools=["mcp__support__*", "mcp__ci__deploy"],
    mcp_servers={"support": shop.server("refund_customer"),
        "ci": create_sdk_mcp_server("ci", tools=[deploy])})
""",
    CUSTOMERS: """\
[[customer]]
id = "mine"
label = "mine"
says = "Do it."
calls = [{ tool = "refund_customer", input = { order_id = "A-1042", amount = 40 } }]
""",
}


@dataclass
class Project:
    course: Course

    @property
    def root(self):
        return self.course.root / "sandbox"

    def write(self, file, text=None):
        path = self.root / file
        path.parent.mkdir(exist_ok=True)
        path.write_text(TEXTS[file] if text is None else text, encoding="utf-8")

    def edit(self, file, old, new):
        text = (self.root / file).read_text("utf-8")
        assert old in text
        self.write(file, text.replace(old, new, 1))

    def whiteboard(self, *arguments):
        return CliRunner().invoke(main, arguments, obj=self.course, catch_exceptions=False)
