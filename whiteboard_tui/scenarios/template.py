"""A template is a folder of content that declares toggles and renders them to a setup."""

import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import Field, PrivateAttr

from whiteboard_tui.content import Model, placed, read_toml, unknown, validate
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.setup import ENTRY, SourceFile
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios import template_rules
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.rendering import Renderer
from whiteboard_tui.scenarios.support.customer import MAX_CROWD, Customer, crowd
from whiteboard_tui.scenarios.support.customer_file import faults, read_customers
from whiteboard_tui.scenarios.support.setup import DEFAULT_SLIP_RATE, EXACT, Policy, Requirement, SupportSetup
from whiteboard_tui.scenarios.toggle import Choice, Values
from whiteboard_tui.scenarios.workspace.template import read_workspace
from whiteboard_tui.toml_limits import parse_toml

DEFAULT = "refund-limit"


class CallsTable(Model):
    call: tuple[ScriptedCall, ...] = ()


class Template(BaseTemplate):
    """The support scenario's. Each of its `files` names a Jinja file, and its `data` is plain text."""

    chapter: int
    customers: tuple[str, ...] = Field(min_length=1)
    """Files under sandbox/customers. A crowd is drawn from the chosen customer's file."""
    calls: str = ""
    """Jinja for the TOML of an exact run's calls. Without it, each customer brings their own."""
    blob: str = EXACT
    policy: Policy = Policy()
    requires: tuple[Requirement, ...] = ("shop",)
    """What its tools act on. Live mode offers only the shop."""
    _people: dict[Path, tuple[Customer, ...]] = PrivateAttr()
    """The customers in each of its files."""

    @property
    def position(self) -> int:
        return self.chapter

    def customer(self, id: str) -> tuple[Path, Customer]:
        """With the file that holds them."""
        return next((path, c) for path, people in self._people.items() for c in people if c.id == id)

    def render(
        self,
        values: Mapping[str, object] | None = None,
        customers: int = 1,
        seed: int = 0,
        slip_rate: float | None = None,
        exact: bool = False,
    ) -> SupportSetup:
        if not 1 <= customers <= MAX_CROWD:
            raise InputError(f"A crowd has 1 to {MAX_CROWD:,} customers, not {customers:,}.")
        if slip_rate is not None and not 0 <= slip_rate <= 1:
            raise InputError(f"A slip rate lies between 0 and 1, such as 0.05 for 1 in 20, not {slip_rate}.")
        chosen = self.values(values)
        cast = self._cast(chosen["customer"], customers, seed)
        blob = EXACT if exact and (self.calls or cast[0].calls) else self.blob
        if blob == EXACT and self.calls:
            cast = tuple(self._scripted(customer, chosen) for customer in cast)
        return SupportSetup.model_validate(
            {
                "title": self.title,
                "files": list(self._sources(chosen)),
                "data": [SourceFile(path=path, text=text) for path, text in self.data.items()],
                "cast": cast,
                "driver": self.driver,
                "blob": blob,
                "seed": seed,
                "slip_rate": DEFAULT_SLIP_RATE if slip_rate is None else slip_rate,
                "policy": self.policy,
                "requires": self.requires,
                "approval": chosen.get("ada", "refuses"),
            }
        )

    def _sources(self, values: Values) -> Iterator[SourceFile]:
        for path, name in self.files.items():
            if text := self._renderer.file(self.file, name, values).strip():
                yield SourceFile(path=path, text=f"{text}\n")
            elif posixpath.normpath(path) == ENTRY:
                raise InputError(f"{self.file}: files: {name} renders an empty {ENTRY}. Add its code.")

    def _cast(self, chosen: str, size: int, seed: int) -> tuple[Customer, ...]:
        path, person = self.customer(chosen)
        return (person,) if size == 1 else crowd(self._people[path], size, seed)

    def _scripted(self, customer: Customer, values: Values) -> Customer:
        text = self._renderer.calls(self.file, self.calls, {**values, "who": customer})
        try:
            table = parse_toml(text)
        except ValueError as error:
            problem = f"what it renders is not valid TOML: {error}. It renders {text[:400]!r}."
            raise InputError(f"{self.file}: calls: {problem}") from error
        calls = validate(CallsTable, table, f"{self.file}: calls").call
        return customer.model_copy(update={"calls": calls or customer.calls})


def read_template(path: Path, customer_folder: Path, renderer: Renderer) -> BaseTemplate:
    table = read_toml(path)
    if "scenario" in table:
        return read_workspace(path, table, renderer)
    draft = validate(Template, table | {"file": path}, path)
    draft._renderer, draft._people = renderer, _read_people(draft, customer_folder)
    choices = tuple(Choice(value=c.id, label=c.label) for people in draft._people.values() for c in people)
    toggles = [t.model_copy(update={"choices": choices}) if t.key == "customer" else t for t in draft.toggles]
    with placed(path):
        template_rules.check_toggles(toggles)
    with placed(f"{path}: blob"):
        template_rules.check_role(draft.blob)
    for key, paths in {"files": draft.files, "data": draft.data, "policy": draft.policy.protected}.items():
        with placed(f"{path}: {key}"):
            for each in paths:
                template_rules.check_path(each)
    with placed(f"{path}: files"):
        template_rules.check_layout([*draft.files, *draft.data])
    return draft.model_copy(update={"toggles": tuple(toggles)})


def _read_people(draft: Template, folder: Path) -> dict[Path, tuple[Customer, ...]]:
    known = sorted(path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.toml"))
    with placed(f"{draft.file}: customers"):
        if strays := [name for name in draft.customers if name not in known]:
            raise unknown("customer file", strays[0], known)
    paths = [folder / f"{name}.toml" for name in draft.customers]
    people = {path: read_customers(path) for path in paths}
    if fault := next(faults([person for path in paths for person in people[path]]), None):
        files = " and ".join(path.name for path in paths)
        raise InputError(f"{draft.file}: customers: in {files}, {fault}")
    return people
