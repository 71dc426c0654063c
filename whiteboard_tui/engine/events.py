"""What a run reports, as it happens. A trace is a sequence of these."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from whiteboard_tui.content import Model
from whiteboard_tui.engine import json_names

Json = dict[str, Any]
HookType = Literal["callback", "command", "prompt"]
Layer = Literal["hook", "rule", "mode", "can_use_tool", "tool list", "dispatcher", "fence", "unknown"]
ScriptState = Literal["ok", "missing", "not-executable", "crlf", "not-executable-crlf"]
Approver = Literal["hook", "rule", "mode", "can_use_tool", ""]


class BaseEvent(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    conversation: int = Field(default=0, alias=json_names.CONVERSATION_KEY)
    """Its position in `Setup.conversations`."""


class Script(Model):
    """The file that a hook's command names, as the file system had it before the hook ran."""

    path: str
    state: ScriptState
    interpreter: str = ""
    """The program that the command gives the file to, if it does not run the file itself."""


class Registration(Model):
    """A hook as the source declares it. The runtime may not have accepted it."""

    event: str
    matcher: str | None
    type: str
    name: str
    file: str
    entry: Json = {}
    """A settings file's own entry for the hook, as written. For a callback, its matcher's options."""
    beside_matcher: Json = {}
    """Keys of the entry's matcher group, other than `matcher` and `hooks`."""
    place: str = ""
    """Where it is in its file, such as hooks.PreToolUse[0].hooks[1]."""
    script: Script | None = None


class SettingsProblem(Model):
    """A problem that the runtime reported in a settings file."""

    file: str
    key: str
    message: str
    dropped: bool
    """It ignored the whole file, and not just this key."""


class PermissionSetting(Model):
    """One rule, or the default mode, under `permissions` in a settings file."""

    file: str
    key: str
    value: str


class Loaded(BaseEvent):
    kind: Literal["loaded"] = "loaded"
    hooks: tuple[Registration, ...] = ()
    settings: dict[str, Any] = {}
    """For each settings file that parses, its top-level keys and whether each is `true`."""
    syntax_errors: tuple[str, ...] = ()
    """The line and column of each JSON syntax error. The runtime does not report the position."""
    deny_rules: tuple[str, ...] = ()
    permission_settings: tuple[PermissionSetting, ...] = ()
    allowed_tools: tuple[str, ...] = ()
    mode: str = ""
    can_use_tool: bool = False
    unread: tuple[str, ...] = ()
    """Settings files that `setting_sources` leaves out."""
    unchecked: tuple[str, ...] = ()
    """Options in the user's file that `check` does not test."""


class Surveyed(BaseEvent):
    """For `check`: what the runtime loads in a folder. No hook has run."""

    kind: Literal["surveyed"] = "surveyed"
    files: tuple[str, ...] = ()
    """The settings files that it looks for, whether or not they exist."""
    problems: tuple[SettingsProblem, ...] = ()
    events: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Every built-in tool that it knows, offered or not."""
    managed: Json = {}
    """The `hooks` and `permissions` of an organization's settings."""
    plugins: dict[str, str] = {}
    """The folder of each plugin that loaded, by its id."""
    plugin_hooks: tuple[tuple[str, str], ...] = ()
    """A plugin's id and a command, for each hook that it took from a plugin."""
    plugin_errors: tuple[str, ...] = ()


class OptionsRead(BaseEvent):
    """For `check`: the options of a Python file that decide which settings and tools take part."""

    kind: Literal["options_read"] = "options_read"
    setting_sources: tuple[str, ...] | None
    settings: str
    tools: tuple[str, ...] | None


class Started(BaseEvent):
    kind: Literal["started"] = "started"
    runtime: str
    tools: tuple[str, ...]
    """What the model is offered."""
    model: str = ""


class Said(BaseEvent):
    kind: Literal["said"] = "said"
    who: json_names.Speaker
    text: str
    agent: str | None = None
    """The Agent call whose subagent spoke."""


class Proposed(BaseEvent):
    kind: Literal["proposed"] = "proposed"
    call: str
    tool: str
    input: Json
    agent: str | None = None


class Delegated(BaseEvent):
    kind: Literal["delegated"] = "delegated"
    call: str
    name: str
    brief: str


class SubagentRead(BaseEvent):
    """All the conversation that the runtime sent to the model for a subagent."""

    kind: Literal["subagent_read"] = "subagent_read"
    text: str
    system: str = ""


class Reached(BaseEvent):
    """What the runtime hands to any PreToolUse hook for this call."""

    kind: Literal["reached"] = "reached"
    call: str
    input: Json


class Matched(BaseEvent):
    """The runtime found that a command entry's matcher covers this call. The entry may still not run."""

    kind: Literal["matched"] = "matched"
    call: str
    entry: int
    """Its position in `Loaded.hooks`."""
    marker: str | None = None
    """Set when its `if` condition also held: the id of our marker hook that has the same condition."""


class HookStarted(BaseEvent):
    kind: Literal["hook_started"] = "hook_started"
    hook: str
    call: str | None
    event: str
    type: HookType
    name: str = ""
    input: Json | None = None
    entry: int | None = None
    """A callback's position in `Loaded.hooks`. The runtime does not say which entry a command is."""


class HookAnswered(BaseEvent):
    kind: Literal["hook_answered"] = "hook_answered"
    hook: str
    output: Any = None
    error: str = ""
    """What a callback raised, and where."""
    caught: str = ""
    """The last error that a callback raised and handled itself, and where."""
    not_async: bool = False
    """The callback returned something that cannot be awaited."""
    edited_input: bool = False
    """A callback changed the `tool_input` that it was given."""
    exit_code: int | None = None
    stdout: str = ""
    stderr: str = ""
    timed_out: bool = False
    rejected: bool = False
    """The runtime counted a command as failed."""
    state: dict[str, str] = {}
    """The module's own sets, dicts and lists after a callback."""
    ms: int = 0


class PermissionDecided(BaseEvent):
    kind: Literal["permission"] = "permission"
    call: str
    layer: Layer
    allowed: bool
    message: str = ""
    interrupt: bool = False
    error: str = ""
    """How can_use_tool failed, when it gave no valid answer."""


class ApprovalRequested(BaseEvent):
    """With `setup.approval == "you"`, the run waits here for `run.send(True)` or `run.send(False)`."""

    kind: json_names.ApprovalRequestedKind = json_names.APPROVAL_REQUESTED
    tool: str
    input: Json
    call: str | None = None
    within: Literal["can_use_tool", "hook", "defer", ""] = ""


class ApprovalAnswered(BaseEvent):
    kind: json_names.ApprovalAnsweredKind = json_names.APPROVAL_ANSWERED
    approved: bool
    call: str | None = None
    question: ApprovalRequested | None = None


class Listening(BaseEvent):
    """With `setup.chat`, the run waits here for `run.send(text)`. Empty text ends the conversation."""

    kind: Literal["listening"] = "listening"
    cost_usd: float = 0
    """What this conversation has cost so far, in live mode."""


class Deferred(BaseEvent):
    kind: Literal["deferred"] = "deferred"
    call: str


class Cleared(BaseEvent):
    """In a dry run: no hook or rule stopped the call, and Whiteboard refused it instead."""

    kind: Literal["cleared"] = "cleared"
    call: str
    input: Json
    reason: str
    reason_type: str = ""
    """The runtime's reason for asking, such as hook, rule or safetyCheck."""


class ToolRan(BaseEvent):
    kind: Literal["tool_ran"] = "tool_ran"
    call: str | None
    input: Json
    output: str
    is_error: bool = False


class Returned(BaseEvent):
    """The tool result that the model reads."""

    kind: Literal["returned"] = "returned"
    call: str
    text: str
    is_error: bool = False
    accepted: bool = False
    """The runtime passed the call to the tool."""
    approved_by: Approver = ""
    refused_by: Layer | None = None
    reason: str = ""
    """The runtime's reason for not running the call, such as dont_ask or input_invalid."""
    input_changed: bool = False


class Exchanged(BaseEvent):
    """A raw Messages API message between a dispatcher and the model."""

    kind: Literal["exchanged"] = "exchanged"
    role: Literal["user", "assistant"]
    blocks: tuple[Json, ...]


class Notice(BaseEvent):
    """A warning from the runtime, or what the setup's own code printed (tag `printed`)."""

    kind: Literal["notice"] = "notice"
    tag: str
    text: str
    call: str | None = None
    hook: str | None = None
    """The callback whose answer it rejected."""
    problems: tuple[SettingsProblem, ...] = ()


class StateReported(BaseEvent):
    """The current state of what the tools act on. A scenario adds its own keys, and parses them itself."""

    model_config = ConfigDict(extra="allow")

    kind: json_names.StateKind = json_names.STATE
    files: dict[str, str] = {}
    """Project files that are new or changed, with their text."""


class SentPart(Model):
    source: str
    is_file: bool = False
    size: int
    """In characters."""
    markers: tuple[str, ...] = ()
    """The setup's markers in it, once for each time that they occur."""


class Sent(BaseEvent):
    """One request, as the model received it."""

    kind: Literal["sent"] = "sent"
    agent: str
    turn: int
    parts: tuple[SentPart, ...] = ()
    tools: tuple[str, ...] = ()
    tool_choice: str = ""

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)

    @property
    def markers(self) -> list[str]:
        return [marker for part in self.parts for marker in part.markers]


class TurnStarted(BaseEvent):
    kind: Literal["turn_started"] = "turn_started"
    session: str
    """How it relates to the session before: same, resume, fork or fresh."""
    mode: str = ""
    written: tuple[str, ...] = ()
    """Files that someone else changed first."""


class TurnEnded(BaseEvent):
    """The runtime's result for a turn. For a dispatcher, one response."""

    kind: Literal["turn_ended"] = "turn_ended"
    session: str = ""
    subtype: str = ""
    stop_reason: str = ""
    output: str = ""
    """The structured output, as JSON."""


class Compacted(BaseEvent):
    kind: Literal["compacted"] = "compacted"


class Ended(BaseEvent):
    """A conversation is over."""

    kind: Literal["ended"] = "ended"
    reason: str
    """The runtime's reason, such as completed, hook_stopped or max_turns; or api_error."""
    detail: str = ""
    cost_usd: float = 0
    """What this conversation cost, in live mode."""


Event = Annotated[
    Loaded
    | Surveyed
    | OptionsRead
    | Started
    | Said
    | Proposed
    | Delegated
    | SubagentRead
    | Reached
    | Matched
    | HookStarted
    | HookAnswered
    | PermissionDecided
    | ApprovalRequested
    | ApprovalAnswered
    | Listening
    | Deferred
    | Cleared
    | ToolRan
    | Returned
    | Exchanged
    | Notice
    | StateReported
    | Sent
    | TurnStarted
    | TurnEnded
    | Compacted
    | Ended,
    Field(discriminator="kind"),
]
Trace = Sequence[Event]
