"""A setup for the workspace scenario: the engine's, with declared needs, markers and a script."""

from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.scenarios.workspace.script import SUMMARIZER, Script

SCENARIO = "workspace"

BuiltIn = Literal[
    "Read",
    "Write",
    "Edit",
    "Grep",
    "Glob",
    "Agent",
    "Skill",
    "AskUserQuestion",
    "ExitPlanMode",
    "ToolSearch",
    "ListMcpResourcesTool",
    "ReadMcpResourceTool",
]


class Needs(Model):
    tools: tuple[BuiltIn, ...] = ()
    """The most that is offered. The setup's `options` may offer less."""
    claude_md: bool = False
    sessions: bool = False
    mcp_config: bool = False


class Marker(Model):
    """Words to look for in what the model is sent."""

    text: str = Field(min_length=4)
    label: str


class WorkspaceSetup(Setup):
    scenario: str = SCENARIO
    needs: Needs = Needs()
    markers: dict[str, Marker] = {}
    script: Script

    @property
    def scopes(self) -> dict[str, str]:
        """The requests that a fact can be about, each with its name in a sentence."""
        scopes = {"first": "the first request", "last": "the last request"}
        for number, turn in enumerate(self.script.turns, 1):
            if turn.compacts:
                scopes[SUMMARIZER] = "the request for a summary"
            else:
                scopes[f"turn_{number}"] = f"{self.script.turn_name(number)}'s request"
        subagents = (each.name for each in self.script.subagents)
        return scopes | {name: f"the {name.replace('_', ' ')} subagent's request" for name in subagents}
