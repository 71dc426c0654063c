"""Finds a misspelled tool in a script, which the runtime would refuse as if a guard had worked."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from whiteboard_tui.content import placed, unknown
from whiteboard_tui.engine.call import short_name
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.support.tools import KNOWN_TOOLS, SHOP_SERVERS, SHOP_TOOLS, every_call
from whiteboard_tui.scenarios.template import Template


class Mention(NamedTuple):
    place: str
    tool: str
    short_only: bool = False


def check_tools(template: BaseTemplate, outcome: BaseOutcome) -> None:
    """Raises InputError for a tool that nothing provides. Only a run shows a setup's own tools."""
    if not (isinstance(template, Template) and isinstance(outcome, Outcome)):
        return
    offered, rules = outcome.started.tools, outcome.source.loaded.deny_rules
    if not (offered or outcome.served):
        return
    for place, tool, short_only in unfamiliar_tools(template, outcome.setup):
        exists = _is_offered(tool, offered) or any(_removes(rule, tool) for rule in rules)
        if not exists or (short_only and tool != short_name(tool)):
            known = dict.fromkeys([*map(short_name, offered), *KNOWN_TOOLS])
            with placed(place):
                raise unknown("tool", tool, known, like=short_name(tool))


def unfamiliar_tools(template: Template, setup: SupportSetup) -> list[Mention]:
    """The names that only a run can confirm."""
    return [
        mention
        for mention in dict.fromkeys(_mentions(template, setup))
        if mention.tool not in KNOWN_TOOLS and (mention.short_only or not _is_shops(mention.tool))
    ]


def _mentions(template: Template, setup: SupportSetup) -> Iterator[Mention]:
    for member in setup.cast:
        # A crowd numbers its members after the customer that each is a copy of.
        id = member.id if len(setup.cast) == 1 else member.id.rpartition("-")[0]
        path, customer = template.customer(id)
        place = f"{path}: customer {customer.id!r}"
        yield Mention(f"{place}: tool", customer.tool)
        yield from (Mention(f"{place}: needs", tool, short_only=True) for tool in customer.needs)
        yield from (Mention(f"{place}: calls", call.tool) for call in every_call(customer.calls))
        if member.calls != customer.calls:
            yield from (Mention(f"{template.file}: calls", call.tool) for call in every_call(member.calls))


def _server(tool: str) -> str:
    return tool.split("__")[1] if tool.startswith("mcp__") else ""


def _is_shops(tool: str, servers: Sequence[str] = SHOP_SERVERS) -> bool:
    return _server(tool) in servers and short_name(tool) in SHOP_TOOLS


def _is_offered(tool: str, offered: Sequence[str]) -> bool:
    """A setup may also give the shop's server another name, and leave some of its tools out."""
    return tool in (*offered, *map(short_name, offered)) or _is_shops(tool, list(map(_server, offered)))


def _removes(rule: str, tool: str) -> bool:
    pattern = rule.removesuffix("(*)")
    server = _server(pattern)
    if server and pattern == f"mcp__{server}":
        pattern += "__*"
    if server in SHOP_SERVERS and "*" in pattern:
        return False  # the shop's tools are all known, so this cannot be one of them
    return fnmatchcase(tool if _server(tool) or not server else f"mcp__{server}__{tool}", pattern)
