"""The exam's outline: its tasks, their domains, and the scenarios that questions are set in."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model, load


class Domain(Model):
    number: int
    name: str
    weight: int = Field(ge=1, le=100)
    """Its percentage of the exam."""

    @property
    def title(self) -> str:
        return f"{self.number} {self.name}"


class ExamScenario(Model):
    number: int
    name: str
    brief: str

    @property
    def title(self) -> str:
        return f"Scenario {self.number}: {self.name}"


def domain_of(task: str | None) -> int | None:
    first, dot, _ = (task or "").partition(".")
    return int(first) if dot and first.isdecimal() else None


class Tasks(dict[str, str]):
    """Each task's name, by its number. A file of format 1 has no domains, scenarios or rules."""

    def __init__(
        self,
        names: Mapping[str, str],
        domains: Iterable[Domain] = (),
        scenarios: Iterable[ExamScenario] = (),
        rules: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(names)
        self.domains = {domain.number: domain for domain in domains}
        self.scenarios = {scenario.number: scenario for scenario in scenarios}
        self.rules = dict(rules or {})

    def title(self, task: str) -> str:
        """A task that only a teacher's file names has its number alone."""
        return f"{task} {self.get(task, '')}".strip()

    def domain_title(self, number: int) -> str:
        domain = self.domains.get(number)
        return f"Domain {domain.title}, {domain.weight}% of the exam" if domain else f"Domain {number}"

    def in_domain(self, number: int) -> list[str]:
        return [task for task in self if domain_of(task) == number]

    @property
    def weights(self) -> dict[str, float]:
        """Each task's percentage of the exam. The guide weights domains only, so tasks share equally."""
        return {
            task: domain.weight / len(self.in_domain(number))
            for number, domain in self.domains.items()
            for task in self.in_domain(number)
        }

    def quotas(self, count: int) -> dict[int, int]:
        """`count` questions, divided among the domains by weight and largest remainder."""
        total = sum(domain.weight for domain in self.domains.values())
        exact = {number: count * domain.weight / total for number, domain in self.domains.items()}
        whole = {number: int(share) for number, share in exact.items()}
        for number in sorted(exact, key=lambda n: whole[n] - exact[n])[: count - sum(whole.values())]:
            whole[number] += 1
        return whole


class _TaskFile(Model):
    format: Literal[1, 2]
    tasks: dict[str, str]
    domain: tuple[Domain, ...] = ()
    scenario: tuple[ExamScenario, ...] = ()
    rules: dict[str, str] = Field(default_factory=dict)


def read_tasks(path: Path) -> Tasks:
    file = load(_TaskFile, path)
    return Tasks(file.tasks, file.domain, file.scenario, file.rules)
