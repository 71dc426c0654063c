"""What `whiteboard verify` checks in sandbox/setups: each loads, renders, and scripts tools that exist."""

from collections.abc import Iterator

from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import InputError, RunError
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.script_check import Mention, check_tools, unfamiliar_tools
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.template import Template
from whiteboard_tui.scenarios.templates import Templates


def problems(templates: Templates) -> list[str]:
    found = list(templates.errors().values())
    for template in templates.loadable():
        found += [str(each) for each in _renderings(template) if isinstance(each, InputError)]
    return list(dict.fromkeys(found))


async def tool_problems(engine: Engine, templates: Templates) -> list[str]:
    """Runs a setup only if it names a tool that is neither the shop's nor built in."""
    found = []
    for template in templates.loadable():
        if not isinstance(template, Template):
            continue
        doubtful: dict[tuple[Mention, ...], SupportSetup] = {}
        for setup in _renderings(template):
            if isinstance(setup, SupportSetup) and (mentions := unfamiliar_tools(template, setup)):
                doubtful.setdefault(tuple(mentions), setup)
        for setup in doubtful.values():
            try:
                check_tools(template, await outcome_of(engine, setup))
            except InputError as error:
                found.append(str(error))
            except RunError as error:
                found.append(f"{template.file}: {error}")
    return list(dict.fromkeys(found))


def _renderings(template: BaseTemplate) -> Iterator[Setup | InputError]:
    for values in template.variations():
        try:
            yield template.render(values, exact=True)
        except InputError as error:
            yield error
