"""A setup that calls every tool once under one matcher, to see which the runtime hands to the hook."""

from collections.abc import Sequence

from whiteboard_tui.engine.call import short_name
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import ENTRY, SourceFile
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.setup import SupportSetup

SOURCE = """\
from shop import shop
from claude_agent_sdk import ClaudeAgentOptions, HookMatcher

async def notice(call, tool_use_id, context):
    return {{}}

options = ClaudeAgentOptions(
    tools=[],
    mcp_servers={{"support": shop.server(*{names!r})}},
    hooks={{"PreToolUse": [HookMatcher(matcher={matcher!r}, hooks=[notice])]}},
)
"""


def probe(matcher: str, tools: Sequence[str]) -> SupportSetup:
    names = [short_name(tool) for tool in tools]
    calls = tuple(ScriptedCall(tool=name, batched=True) for name in names)
    return SupportSetup(
        title="Matcher",
        files=(SourceFile(path=ENTRY, text=SOURCE.format(names=names, matcher=matcher)),),
        cast=(Customer(id="probe", label="probe", says="Try every tool.", calls=calls),),
    )


async def matched_tools(engine: Engine, matcher: str, tools: Sequence[str]) -> tuple[str, ...]:
    """Which of the shop's `tools` a matcher fires on, as observed in a run."""
    outcome = await outcome_of(engine, probe(matcher, tools))
    hooked = {call.name for call in outcome.calls if call.before}
    return tuple(tool for tool in tools if short_name(tool) in hooked)
