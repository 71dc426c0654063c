"""The tool names that are known without a run. A setup's own MCP tools are not among them."""

from collections.abc import Iterable, Iterator

from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.scenarios.support.customer import MONEY_TOOLS

SHOP_SERVERS = ("support", "db")
SHOP_TOOLS = (
    *MONEY_TOOLS,
    "get_customer",
    "confirm_identity",
    "lookup_order",
    "get_invoice",
    "track_parcel",
    "escalate_to_human",
    "run_sql",
)
BUILT_IN_TOOLS = (
    "Agent",
    "AskUserQuestion",
    "Bash",
    "Edit",
    "ExitPlanMode",
    "Glob",
    "Grep",
    "NotebookEdit",
    "Read",
    "Skill",
    "StructuredOutput",
    "Task",
    "TodoWrite",
    "WebFetch",
    "WebSearch",
    "Write",
)
KNOWN_TOOLS = (*SHOP_TOOLS, *BUILT_IN_TOOLS)


def every_call(script: Iterable[ScriptedCall]) -> Iterator[ScriptedCall]:
    """A script's calls, and those of its subagents."""
    for call in script:
        yield call
        yield from every_call(call.calls)
