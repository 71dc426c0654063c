"""A setup: everything that a run depends on, frozen."""

from functools import cached_property
from hashlib import sha256
from pathlib import PurePosixPath
from typing import ClassVar, Literal, Self

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.events import Json, Registration

ENTRY = "agent.py"
DRY_RUN_REASON = "Whiteboard stops every call that it checks."

Driver = Literal["sdk", "dispatcher", "check", "survey"]
ApprovalMode = Literal["you", "approves", "refuses"]


class SourceFile(Model):
    path: str
    """Relative to the project folder, or to the temporary home when it starts with `~/`."""
    text: str

    @property
    def language(self) -> str:
        return {".py": "python", ".json": "json", ".sh": "bash", ".md": "markdown"}.get(
            PurePosixPath(self.path).suffix, "text"
        )


class Live(Model):
    """A real model in place of the scripted one. Credentials never enter a setup."""

    model: str
    budget_usd: float = Field(gt=0)


class DryRun(Model):
    """For `check`: one step of trying a user's own configuration, in their own folder."""

    USER_SETTINGS: ClassVar[str] = "<user settings>.json"
    """What a survey calls the file that it was given as `user_settings`."""

    step: Literal["options", "sources", "plugins", "matchers", "calls"]
    folder: str
    environment: dict[str, str] = {}
    """What the user's hooks expect to find."""
    python: str | None = None
    """A file that defines `options`."""
    modules_from: str = ""
    """The scenario whose modules that file may import."""
    matchers: dict[int, str] = {}
    """Matchers to try in place of its own, by the callback's position."""
    hooks: tuple[Registration, ...] = ()
    """The settings files' entries, which are numbered after the callbacks."""
    not_run: frozenset[int] = frozenset()
    """Hooks that do not run. Only their matchers are tried."""
    settings: Json = {}
    """The rest of the settings."""
    permissions: tuple[Json, ...] = ()
    """For each conversation, the only rules in force. Empty to use those in `settings`."""
    built_ins: tuple[str, ...] = ()
    user_settings: str = ""
    """The bytes of a file for the runtime to judge, in hexadecimal, because its encoding may be the fault."""
    whole_folder: bool = False
    """The runtime also looks for project and local settings."""
    plugin_folder: str = ""


class Setup(Model):
    title: str
    files: tuple[SourceFile, ...]
    """The code that runs, in the order to show it."""
    data: tuple[SourceFile, ...] = ()
    """Other files in the project folder, for tools to work on."""
    conversations: tuple[Conversation, ...] = Field(min_length=1)
    scenario: str = ""
    """The package in `scenarios` whose backend provides tools and state. Empty for none."""
    driver: Driver = "sdk"
    approval: ApprovalMode = "refuses"
    """Who answers when a call needs a person's approval: the learner, or a fixed answer."""
    chat: bool = False
    """After each reply, wait for the learner to type the next message."""
    live: Live | None = None
    handwritten: bool = False
    """A person wrote the code, so its runs are not cached."""
    dry_run: DryRun | None = None
    timeout_seconds: float = 30
    """The limit for each conversation. The clock stops while a person answers."""

    @property
    def needs_own_worker(self) -> bool:
        """Handwritten Python can corrupt a worker. `check` is exempt, because it has its own engine."""
        return self.handwritten and self.dry_run is None

    @property
    def has_handwritten_python(self) -> bool:
        return bool(self.dry_run.python) if self.dry_run else self.handwritten

    @cached_property
    def key(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()

    def but(self, **changes: object) -> Self:
        """A changed copy. `model_copy` would keep the cached `key`."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_validate(fields | changes)
