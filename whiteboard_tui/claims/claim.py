"""A claim: a setup, the outcome we say it has, and who decides that outcome."""

from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model

Expected = bool | float | str | tuple[str, ...]


class Claim(Model):
    setup: str = "refund-limit"
    set: dict[str, str | int | bool] = {}
    customers: int = Field(default=1, ge=1)
    seed: int = 0
    slip_rate: float | None = Field(default=None, ge=0, le=1)
    by: Literal["runtime", "dispatcher", "script"] = "runtime"
    expect: dict[str, Expected] = Field(min_length=1)
