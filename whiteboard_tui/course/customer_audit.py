"""What `whiteboard verify` checks in sandbox/customers: mistakes that a run would pass over in silence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from whiteboard_tui.content import SANDBOX
from whiteboard_tui.engine.customer import Customer, group
from whiteboard_tui.engine.template import templates


def problems() -> list[str]:
    listed = {name for setup in templates() for name in setup.customers}
    found = [
        f"sandbox/customers/{path.name}: nothing uses it. Add it to a setup's `customers`, or delete it."
        for path in sorted((SANDBOX / "customers").glob("[!.]*.toml"))
        if path.stem not in listed
    ]
    for setup in templates():
        files = " and ".join(f"sandbox/customers/{name}.toml" for name in setup.customers)
        people = [customer for name in setup.customers for customer in group(name)]
        found += [f"{files}: {fault}" for fault in faults(people)]
    return found


def faults(people: Sequence[Customer]) -> Iterator[str]:
    """Of the customers whom one setup offers."""
    for id, count in Counter(customer.id for customer in people).items():
        if count > 1:
            yield f"{count} customers have the id {id!r}. Give each their own."
    for customer in people:
        for blank in re.findall(r"\{\w+\}", customer.message):
            yield f"{customer.id} says {blank}. Use {{customer_id}}, {{order}}, {{item}} or {{amount}}."
