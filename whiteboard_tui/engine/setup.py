"""A setup: everything that a run depends on, frozen."""

from functools import cached_property
from hashlib import sha256
from pathlib import PurePath, PurePosixPath
from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.engine.customer import Customer

ENTRY = "agent.py"
EXACT = "exact"
DEFAULT_SLIP_RATE = 0.05

Driver = Literal["sdk", "dispatcher", "check"]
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


class Original(Model):
    """For `check`: the user's own file, and the surroundings that their hook commands expect."""

    file: str
    project: str
    environment: dict[str, str]

    @property
    def is_python(self) -> bool:
        """Anything else is taken for a settings file."""
        return PurePath(self.file).suffix == ".py"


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
    original: Original | None = None
    patience: float = 30
    """Seconds that one customer may take. The clock stops while a person answers."""

    @property
    def needs_own_worker(self) -> bool:
        """A person's Python runs inside the worker. A settings file's hooks run in shells of their own."""
        return self.handwritten and (self.original is None or self.original.is_python)

    @cached_property
    def key(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()

    def but(self, **changes: object) -> "Setup":
        """A changed copy. `model_copy` would carry the cached `key` over."""
        return Setup.model_validate({name: getattr(self, name) for name in Setup.model_fields} | changes)
