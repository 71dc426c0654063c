"""Reads the files in sandbox/customers, and refuses mistakes that a run would not report."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import Field

from whiteboard_tui.content import Model, load
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.customer import Customer


class _CustomerFile(Model):
    customer: tuple[Customer, ...] = Field(min_length=1)


def read_customers(path: Path) -> tuple[Customer, ...]:
    people = load(_CustomerFile, path).customer
    if found := list(faults(people)):
        raise InputError(f"{path}: {' '.join(found[:5])}")
    return people


def faults(people: Sequence[Customer]) -> Iterator[str]:
    for id, count in Counter(customer.id.lower() for customer in people).items():
        if count > 1:
            yield f"{count} customers have the id {id!r}. Give each their own."
    for number, customer in enumerate(people, 1):
        if not customer.id or customer.id != customer.id.strip():
            yield f"customer #{number} has an id that is empty or has a space at one end. Correct it."
        yield from (f"{customer.id} {fault}" for fault in _own_faults(customer))


def _own_faults(customer: Customer) -> Iterator[str]:
    for blank in re.findall(r"\{\w+\}", customer.message):
        yield f"says {blank}. Use {{customer_id}}, {{order}}, {{item}} or {{amount}}."
    if not customer.says.strip():
        yield "says nothing. Give `says` their message."
    if not math.isfinite(customer.amount + (customer.due or 0)) or math.isnan(customer.allowed):
        yield "has an `amount`, `due` or `allowed` that is not a finite number. Write a plain number."
    if customer.amounts and customer.amounts[0] > customer.amounts[1]:
        yield "has `amounts` in the wrong order. Write the smaller first."
    if customer.earlier_turns < 0:
        yield "has `earlier_turns` below 0. Write 0 or more."
