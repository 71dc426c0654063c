"""A setup.toml with `scenario = "workspace"`. Its files and its script are Jinja, written in place."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from whiteboard_tui.content import placed, validate
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios import template_rules
from whiteboard_tui.scenarios.base_template import TASK, BaseTemplate, lab_number
from whiteboard_tui.scenarios.expectation import expectations
from whiteboard_tui.scenarios.rendering import Renderer
from whiteboard_tui.scenarios.toggle import Values
from whiteboard_tui.scenarios.workspace.fact_types import fact_types
from whiteboard_tui.scenarios.workspace.script import NAME, Script
from whiteboard_tui.scenarios.workspace.setup import Marker, Needs, WorkspaceSetup
from whiteboard_tui.toml_limits import parse_toml

TIMEOUT_SECONDS = 60
MCP_FILES = (".mcp.json", "~/.claude.json")


class WorkspaceTemplate(BaseTemplate):
    scenario: Literal["workspace"]
    task: str = Field(pattern=TASK)
    needs: Needs = Needs()
    markers: dict[Annotated[str, StringConstraints(pattern=NAME)], Marker] = {}
    script: str

    @property
    def position(self) -> int:
        return lab_number(self.task)

    def render(
        self,
        values: Mapping[str, object] | None = None,
        customers: int = 1,
        seed: int = 0,
        slip_rate: float | None = None,
        exact: bool = False,
    ) -> WorkspaceSetup:
        if customers != 1:
            raise InputError(f"{self.id} has no customers, so it has no crowd. Run it once.")
        chosen = self.values(values)
        script = self._script(chosen)
        setup = WorkspaceSetup(
            title=self.title,
            files=tuple(self._rendered("files", self.files, chosen)),
            data=tuple(self._rendered("data", self.data, chosen)),
            conversations=(Conversation(message=script.turns[0].user),),
            driver=self.driver,
            needs=self.needs,
            markers=self.markers,
            script=script,
            timeout_seconds=TIMEOUT_SECONDS,
        )
        with placed(self.file):
            _check(setup)
        return setup

    def _rendered(self, key: str, sources: Mapping[str, str], values: Values) -> Iterator[SourceFile]:
        for path, source in sources.items():
            if text := self._renderer.inline(self.file, f"{key}: {path}", source, values).strip():
                yield SourceFile(path=path, text=f"{text}\n")

    def _script(self, values: Values) -> Script:
        text = self._renderer.inline(self.file, "script", self.script, values)
        try:
            table = parse_toml(text)
        except ValueError as error:
            problem = f"what it renders is not valid TOML: {error}. It renders:\n{text[:2000]}"
            raise InputError(f"{self.file}: script: {problem}") from error
        return validate(Script, table, f"{self.file}: script")


def _check(setup: WorkspaceSetup) -> None:
    turns, paths = setup.script.turns, [file.path for file in (*setup.files, *setup.data)]
    template_rules.check_layout(paths)
    for path in (path for turn in turns for path in turn.write):
        template_rules.check_path(path)
    if not setup.needs.sessions and any(turn.session != "same" for turn in turns):
        raise InputError("a turn changes the session. Add `sessions = true` to `needs`.")
    if not setup.needs.mcp_config and any(path in MCP_FILES for path in paths):
        raise InputError("it has MCP configuration. Add `mcp_config = true` to `needs`.")
    if not setup.needs.claude_md and any(p.endswith("CLAUDE.md") or ".claude/rules/" in p for p in paths):
        raise InputError("it has a CLAUDE.md or a rule. Add `claude_md = true` to `needs`.")
    if setup.driver == "dispatcher" and len(turns) > 1:
        raise InputError("a dispatcher's script has one turn. Its loop sends every further message.")
    for each in expectations(setup.script.goal.expect, fact_types(setup)):
        with placed(f"goal: {each}"):
            each.check(1)


def read_workspace(path: Path, table: Mapping[str, object], renderer: Renderer) -> WorkspaceTemplate:
    template = validate(WorkspaceTemplate, {**table, "file": path}, path)
    template._renderer = renderer
    with placed(path):
        template_rules.check_toggles(template.toggles, needs_customer=False)
        for each in (*template.files, *template.data):
            template_rules.check_path(each)
    return template
