"""A template is a folder of content that declares toggles and renders them to a setup."""

import json
import sys
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from whiteboard_tui.content import SANDBOX, Model, pick, read_toml, validate
from whiteboard_tui.engine.customer import MAX_CROWD, Customer, ScriptedCall, crowd, group
from whiteboard_tui.engine.setup import DEFAULT_SLIP_RATE, EXACT, Driver, Policy, Setup, SourceFile
from whiteboard_tui.engine.toggle import Toggle, Values
from whiteboard_tui.errors import InputError

SETUPS = SANDBOX / "setups"
DEFAULT = "refund-limit"


class Script(Model):
    call: tuple[ScriptedCall, ...] = ()


class Template(Model):
    id: str
    title: str
    summary: str
    chapter: int
    toggles: tuple[Toggle, ...]
    customers: tuple[str, ...]
    """Files under sandbox/customers. A crowd is drawn from the chosen customer's file."""
    files: dict[str, str]
    """Each path in the project, and the Jinja file that renders it. One that renders empty is left out."""
    data: dict[str, str] = {}
    calls: str = ""
    """Jinja for the TOML of an exact run's calls. Without it, each customer brings their own."""
    blob: str = EXACT
    driver: Driver = "sdk"
    policy: Policy = Policy()

    def toggle(self, key: str) -> Toggle:
        return pick(f"{self.id} toggle", key, {toggle.key: toggle for toggle in self.toggles})

    def values(self, overrides: Mapping[str, object] | None = None) -> dict[str, str]:
        """A value for every toggle: its default, unless overridden."""
        given = {key: self.toggle(key).read(value) for key, value in (overrides or {}).items()}
        return {toggle.key: toggle.default for toggle in self.toggles} | given

    def visible(self, values: Values) -> tuple[Toggle, ...]:
        return tuple(toggle for toggle in self.toggles if toggle.applies(values))

    def render(
        self,
        values: Mapping[str, object] | None = None,
        customers: int = 1,
        seed: int = 0,
        slip_rate: float | None = None,
        exact: bool = False,
    ) -> Setup:
        if not 1 <= customers <= MAX_CROWD:
            raise InputError(f"A crowd has 1 to {MAX_CROWD:,} customers, not {customers:,}.")
        if slip_rate is not None and not 0 <= slip_rate <= 1:
            raise InputError(f"A slip rate lies between 0 and 1, such as 0.05 for 1 in 20, not {slip_rate}.")
        chosen = self.values(values)
        cast = self._cast(chosen["customer"], customers, seed)
        blob = EXACT if exact and (self.calls or cast[0].calls) else self.blob
        if blob == EXACT and self.calls:
            cast = tuple(self._scripted(customer, chosen) for customer in cast)
        sources = {path: _jinja().get_template(name).render(chosen) for path, name in self.files.items()}
        return Setup.model_validate(
            {
                "title": self.title,
                "files": [SourceFile(path=p, text=f"{t.strip()}\n") for p, t in sources.items() if t.strip()],
                "data": [SourceFile(path=path, text=text) for path, text in self.data.items()],
                "cast": cast,
                "driver": self.driver,
                "blob": blob,
                "seed": seed,
                "slip_rate": DEFAULT_SLIP_RATE if slip_rate is None else slip_rate,
                "policy": self.policy,
                "ada": chosen.get("ada", "refuses"),
            }
        )

    def _cast(self, chosen: str, size: int, seed: int) -> tuple[Customer, ...]:
        kinds, person = next((g, c) for g in map(group, self.customers) for c in g if c.id == chosen)
        return (person,) if size == 1 else crowd(kinds, size, seed)

    def _scripted(self, customer: Customer, values: Values) -> Customer:
        text = _compiled(self.calls).render(values, who=customer)
        calls = validate(Script, tomllib.loads(text), f"{self.id}: calls").call
        return customer.model_copy(update={"calls": calls or customer.calls})


@cache
def _jinja() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SETUPS),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # A JSON string is also a Python and a TOML string, so typed text stays text in all three.
    jinja.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    jinja.globals["python"] = "python" if sys.platform == "win32" else "python3"
    return jinja


@cache
def _compiled(text: str) -> jinja2.Template:
    return _jinja().from_string(text)


def _read(path: Path) -> Template:
    table: dict[str, Any] = read_toml(path)
    toggles = table.pop("toggle", [])
    for toggle in toggles:
        if toggle.get("key") == "customer":
            people = [customer for name in table.get("customers", []) for customer in group(name)]
            toggle["choices"] = [{"value": person.id, "label": person.label} for person in people]
    return validate(Template, {**table, "id": path.parent.name, "toggles": toggles}, path)


@cache
def templates() -> tuple[Template, ...]:
    """Every template, in the order of the course."""
    found = [_read(path) for path in SETUPS.glob("*/setup.toml")]
    return tuple(sorted(found, key=lambda each: (each.chapter, each.id)))


def template(name: str = DEFAULT) -> Template:
    return pick("setup", name, {each.id: each for each in templates()})
