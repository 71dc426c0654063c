"""The keys that work right now, named once for the footer, the help and the palette."""

from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

EVERYWHERE = ("app.command_palette", "leave", "app.help", "app.quit")
_NAMES = {"escape": "esc", "enter": "enter", "space": "space"}


class ActiveKey(NamedTuple):
    label: str
    binding: Binding
    node: DOMNode


def described_keys(screen: Screen[Any]) -> list[ActiveKey]:
    """One entry for each enabled action, innermost widget first, under the first key bound to it.

    Textual's own hidden bindings (scrolling, text editing) are left out: a hidden binding of ours
    is listed when it has a tooltip.
    """
    keys: dict[tuple[DOMNode, str], ActiveKey] = {}
    for node, binding, enabled, _ in screen.active_bindings.values():
        ours = binding.show or (binding.tooltip and node is not screen.app)
        if enabled and binding.description and ours:
            label = binding.key_display or _NAMES.get(binding.key) or screen.app.get_key_display(binding)
            keys.setdefault((node, binding.action), ActiveKey(label, binding, node))
    return sorted(keys.values(), key=lambda key: key.binding.action in EVERYWHERE)
