"""A control that a template declares. Every value is text, as typed on the command line."""

from collections.abc import Mapping
from typing import Literal

from whiteboard_tui.content import Model, unknown
from whiteboard_tui.errors import InputError

MAX_TEXT = 200
SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}

Values = Mapping[str, str]


class Conditional(Model):
    when: dict[str, tuple[str, ...]] = {}
    """It matters, and is shown, only while each of these toggles has one of these values."""

    def applies(self, values: Values) -> bool:
        return all(values[key] in wanted for key, wanted in self.when.items())


class Choice(Conditional):
    value: str
    label: str


class Toggle(Conditional):
    key: str
    label: str
    help: str
    default: str
    kind: Literal["choice", "text", "number"] = "choice"
    choices: tuple[Choice, ...] = ()
    """Every value of a choice; the presets of a text or a number."""
    maximum: int = 255

    def offered(self, values: Values) -> tuple[Choice, ...]:
        return tuple(c for c in self.choices if c.applies(values) or c.value == values[self.key])

    def beside(self, values: Values, by: int, wrap: bool) -> str | None:
        """The choice `by` places from the present one, if there is one. A typed value leads to the first."""
        offered, now = [choice.value for choice in self.offered(values)], values[self.key]
        if now not in offered:
            return next(iter(offered), None)
        index = offered.index(now) + by
        return offered[index % len(offered)] if wrap or 0 <= index < len(offered) else None

    def label_of(self, value: str) -> str:
        return next((choice.label for choice in self.choices if choice.value == value), value)

    def read(self, given: object) -> str:
        text = str(given)
        if self.kind == "text":
            if len(text) > MAX_TEXT:
                raise InputError(f"{self.key} is longer than {MAX_TEXT} characters. Shorten it.")
            return text.encode(errors="replace").decode()
        text = text.strip()
        if self.kind == "number":
            if not (text.isdecimal() and len(text) < 10 and int(text) <= self.maximum):
                raise InputError(
                    f"{self.key} takes a whole number from 0 to {self.maximum}, not {text[:40]!r}."
                )
            return str(int(text))
        known = {choice.value.lower(): choice.value for choice in self.choices}
        if value := known.get(text.lower()) or known.get(SYNONYMS.get(text.lower(), "")):
            return value
        raise unknown(f"{self.key} value", text, known.values())
