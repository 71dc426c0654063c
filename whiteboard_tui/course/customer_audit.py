"""What `whiteboard verify` checks in sandbox/customers, beyond what loading a setup does."""

from whiteboard_tui.content import SANDBOX
from whiteboard_tui.scenarios.template import setup_ids, templates


def problems() -> list[str]:
    if len(templates()) < len(setup_ids()):
        return []  # a setup that does not load may be the one that lists the file
    listed = {name for setup in templates() for name in setup.customers}
    return [
        f"sandbox/customers/{path.name}: nothing uses it. Add it to a setup's `customers`, or delete it."
        for path in sorted((SANDBOX / "customers").glob("[!.]*.toml"))
        if path.stem not in listed
    ]
