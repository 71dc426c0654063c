"""The three things that a learner may change about a crowd, as toggles."""

import re
from dataclasses import replace

from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.customer import MAX_CROWD
from whiteboard_tui.scenarios.toggle import Choice, Toggle, Values
from whiteboard_tui.ui.sandbox.state import SandboxState
from whiteboard_tui.ui.widgets.run_panels.crowd import odds

_NUMBER = r"(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})"


def read_rate(text: str) -> float:
    """A rate as people write it: 1 in 20, 1/20, 5% or 0.05."""
    typed, rate = re.sub(r"\s|,(?=\d{3}\b)", "", text.lower()), None
    if found := re.fullmatch(rf"{_NUMBER}(?:in|/){_NUMBER}", typed):
        rate = float(found[1]) / float(found[2]) if float(found[2]) else None
    elif found := re.fullmatch(rf"{_NUMBER}(%?)", typed):
        rate = float(found[1]) / (100 if found[2] else 1)
    if rate is None or rate > 1:
        raise InputError("Write a rate from never to always, such as 1 in 20, 5% or 0.05.")
    return rate


class _Rate(Toggle):
    def read(self, given: object) -> str:
        return odds(read_rate(str(given)))


class _Size(Toggle):
    def read(self, given: object) -> str:
        text = str(given).strip().replace(",", "")
        if not (text.isdecimal() and len(text) < 10 and 2 <= int(text) <= MAX_CROWD):
            raise InputError(f"A crowd has 2 to {MAX_CROWD:,} customers.")
        return str(int(text))


def _presets(*values: object) -> tuple[Choice, ...]:
    return tuple(Choice(value=str(value), label=str(value)) for value in values)


CROWD_SETTINGS = (
    _Size(
        key="customers",
        label="Customers",
        help="How many people contact us. A larger crowd starts with the same people as a smaller one.",
        kind="number",
        default="100",
        choices=_presets(20, 50, 100, 200, 500, MAX_CROWD),
    ),
    _Rate(
        key="slip_rate",
        label="Suppose Blob slips",
        help="Your assumption of how often a plainly worded rule is ignored. No real figure is known.",
        kind="text",
        default="1 in 20",
        choices=_presets("1 in 100", "1 in 50", "1 in 20", "1 in 10", "1 in 5", "1 in 2"),
    ),
    Toggle(
        key="seed",
        label="Seed",
        help="Picks the customers and Blob's choices. The same seed gives the same crowd.",
        kind="number",
        default="0",
        maximum=999_999_999,
        choices=_presets(*range(5)),
    ),
)


# A live model's slip rate is measured, not assumed.
LIVE_CROWD_SETTINGS = tuple(setting for setting in CROWD_SETTINGS if setting.key != "slip_rate")
LIVE_CROWD = 20


def default_crowd_settings(state: SandboxState, live: bool = False) -> dict[str, object]:
    if live:
        return {"customers": LIVE_CROWD, "seed": state.seed}
    size = {"customers": state.customers} if state.customers > 1 else {}
    return {**size, "seed": state.seed, "slip_rate": odds(state.slip_rate)}


def with_crowd_settings(state: SandboxState, crowd_settings: Values) -> SandboxState:
    rate = read_rate(crowd_settings["slip_rate"]) if "slip_rate" in crowd_settings else state.slip_rate
    return replace(
        state, customers=int(crowd_settings["customers"]), seed=int(crowd_settings["seed"]), slip_rate=rate
    )
