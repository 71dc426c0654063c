"""The rules that a setup.toml must follow, beyond the shape of its tables. Each raises InputError."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import get_args

from whiteboard_tui.content import did_you_mean, pick, placed, read_text, unknown
from whiteboard_tui.engine.setup import ENTRY, ApprovalMode
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.setup import EXACT
from whiteboard_tui.scenarios.toggle import Conditional, Toggle

ROLES = Path(__file__).parent / "support" / "worker" / "blob"


def check_role(role: str) -> None:
    if role != EXACT:
        # The worker is never imported here, and some modules beside the roles only help them.
        roles = [path.stem for path in sorted(ROLES.glob("*.py")) if "\ndef act(" in read_text(path)]
        if role not in roles:
            raise unknown("role", role, [EXACT, *roles])


def check_path(path: str) -> None:
    inside = path.removeprefix("~/")
    parts = inside.split("/")
    if not parts[0] or parts[-1] in ("", ".") or ".." in parts or any(sign in inside for sign in "\\:\0"):
        raise InputError(f"{path!r} is not a file inside the project. Write a path such as .claude/guard.py.")


def check_layout(paths: Sequence[str]) -> None:
    """`paths` are all the files that a run writes."""
    normal = [posixpath.normpath(path) for path in paths]
    if ENTRY not in normal:
        raise InputError(f"there is no {ENTRY!r}. Add it, with the template that defines the agent.")
    _check_unique("files", "path", normal)
    for path in normal:
        if clash := next((folder for folder in PurePosixPath(path).parents if str(folder) in normal), None):
            raise InputError(f"{str(clash)!r} is both a file and the folder of {path!r}. Rename one.")


def check_toggles(toggles: Sequence[Toggle], needs_customer: bool = True) -> None:
    by_key = {toggle.key: toggle for toggle in toggles}
    _check_unique("toggles", "key", (toggle.key for toggle in toggles))
    if needs_customer and "customer" not in by_key:
        near = next((key for key in by_key if did_you_mean(key.lower(), ["customer"])), None)
        remedy = f"Did you mean 'customer' for the key {near!r}?" if near else "Every setup needs one."
        raise InputError(f"no toggle has the key 'customer'. {remedy}")
    for toggle in toggles:
        with placed(f"toggle {toggle.key!r}"):
            _check_values(toggle)
    for toggle in toggles:
        with placed(f"toggle {toggle.key!r}"):
            _check_condition(toggle, by_key)
            for choice in toggle.choices:
                with placed(f"choice {choice.value!r}"):
                    _check_condition(choice, by_key)


def _check_values(toggle: Toggle) -> None:
    values = [choice.value for choice in toggle.choices]
    if toggle.key in ("customer", "ada") and toggle.kind != "choice":
        raise InputError('kind: must be "choice".')
    if toggle.kind == "choice":
        if not values:
            raise InputError('it has no `choices`. Add them, or set `kind` to "text" or "number".')
        if odd := [value for value in values if not value or value != value.strip()]:
            raise InputError(f"the value {odd[0]!r} is empty or has a space at one end. Correct it.")
        _check_unique("choices", "value", map(str.lower, values))
    with placed("choices"):
        for value in values:
            _check_value(toggle, value)
            if toggle.key == "ada" and value not in get_args(ApprovalMode):
                raise unknown("ada value", value, get_args(ApprovalMode))
    with placed("default"):
        _check_value(toggle, toggle.default)


def _check_value(toggle: Toggle, value: str) -> None:
    """Templates and `when` compare text, so another spelling of a value would never match."""
    if (read := toggle.read(value)) != value:
        raise InputError(f"write {read!r}, not {value!r}.")


def _check_condition(conditional: Conditional, toggles: dict[str, Toggle]) -> None:
    with placed("when"):
        for key, values in conditional.when.items():
            toggle = pick("toggle", key, toggles)
            if not values:
                raise InputError(f"{key} has no values, so this is never shown. List at least one.")
            for value in values:
                _check_value(toggle, value)


def _check_unique(things: str, attribute: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{count} {things} have the {attribute} {name!r}. Give each its own.")
