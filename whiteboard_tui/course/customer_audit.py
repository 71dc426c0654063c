"""What `whiteboard verify` checks in sandbox/customers, beyond what loading a setup does."""

from whiteboard_tui.scenarios.template import Template
from whiteboard_tui.scenarios.templates import Templates


def problems(templates: Templates) -> list[str]:
    if len(templates.loadable()) < len(templates.ids):
        return []  # a setup that does not load may be the one that lists the file
    listed = {
        name for setup in templates.loadable() if isinstance(setup, Template) for name in setup.customers
    }
    return [
        f"sandbox/customers/{path.name}: nothing uses it. Add it to a setup's `customers`, or delete it."
        for path in sorted(templates.customer_folder.glob("[!.]*.toml"))
        if path.stem not in listed
    ]
