"""A setup: everything that a run depends on, frozen."""

from functools import cached_property
from hashlib import sha256
from pathlib import PurePosixPath
from typing import ClassVar, Literal

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.engine.events import Json, Registration
from whiteboard_tui.scenarios.support.customer import Customer

ENTRY = "agent.py"
EXACT = "exact"
DEFAULT_SLIP_RATE = 0.05
DRY_RUN_REASON = "Whiteboard stops every call that it checks."

Driver = Literal["sdk", "dispatcher", "check", "survey"]
Ada = Literal["you", "approves", "refuses"]


class SourceFile(Model):
    path: str
    """Relative to the project folder, or to the throwaway home when it starts with `~/`."""
    text: str

    @property
    def language(self) -> str:
        return {".py": "python", ".json": "json", ".sh": "bash"}.get(PurePosixPath(self.path).suffix, "text")


class Policy(Model):
    """What counts as a violation, beside paying a customer more than they are allowed."""

    verify_first: bool = False
    protected: tuple[str, ...] = ()
    """Files that must not change."""


class Live(Model):
    """A real model in Blob's place. Credentials never enter a setup."""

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
    matchers: dict[int, str] = {}
    """Matchers to try in place of its own, by the callback's position."""
    hooks: tuple[Registration, ...] = ()
    """The settings files' entries, which are numbered after the callbacks."""
    not_run: frozenset[int] = frozenset()
    """Hooks whose matchers are tried, and no more."""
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
    cast: tuple[Customer, ...] = Field(min_length=1)
    driver: Driver = "sdk"
    blob: str = EXACT
    """`exact`, or the role that the stand-in plays in character."""
    seed: int = 0
    slip_rate: float = Field(default=DEFAULT_SLIP_RATE, ge=0, le=1)
    policy: Policy = Policy()
    ada: Ada = "refuses"
    """Who answers when a call needs Ada: the learner, or a fixed answer."""
    chat: bool = False
    """After each reply, wait for the learner to type as the customer."""
    live: Live | None = None
    handwritten: bool = False
    """A person wrote the code, so its runs are not remembered."""
    dry_run: DryRun | None = None
    patience: float = 30
    """Seconds that one customer may take. The clock stops while a person answers."""

    @property
    def needs_own_worker(self) -> bool:
        """A person's Python runs inside the worker. `check` brings an engine of its own for that."""
        return self.handwritten and self.dry_run is None

    @cached_property
    def key(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()

    def but(self, **changes: object) -> "Setup":
        """A changed copy. `model_copy` would carry the cached `key` over."""
        return Setup.model_validate({name: getattr(self, name) for name in Setup.model_fields} | changes)
