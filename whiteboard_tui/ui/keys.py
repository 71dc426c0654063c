"""What each letter means on every screen, and which keys work right now."""

from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

EVERYWHERE = ("app.command_palette", "leave", "app.help", "app.quit")
_NAMES = {"escape": "esc", "enter": "enter", "space": "space"}


class Shortcut(NamedTuple):
    key: str
    meaning: str
    actions: tuple[str, ...]
    """The screens' actions that have this meaning. A test holds every binding to this list."""

    def bind(self, action: str, label: str, tooltip: str = "", show: bool = True) -> Binding:
        return Binding(self.key, action, label, show=show, key_display=self.key, tooltip=tooltip)


ANSWER = Shortcut("a", "Show the answer", ("answer", "skip", "solution"))
BLANK = Shortcut("b", "Blank the projector", ("blank",))
CROWD = Shortcut("c", "Send a crowd of customers", ("crowd",))
TRACK = Shortcut("d", "Choose the track: the exam guide, or everything", ("track",))
EXPORT = Shortcut("e", "Export to a file", ("export",))
FLAG = Shortcut("f", "Flag a question", ("flag",))
GO_TO = Shortcut("g", "Go to a scene, a question or a lab", ("go_to", "chapters", "overview", "lab"))
HINT = Shortcut("h", "Show a hint", ("hint",))
INSPECT = Shortcut("i", "Inspect a call, step by step", ("inspect",))
JUMP = Shortcut(
    "j",
    "Jump to the next scene, challenge, call, miss or suggestion",
    ("next_scene", "next_challenge", "next_call", "next_miss", "next_step", "follow_advice"),
)
CANCEL = Shortcut("k", "Cancel a run", ("cancel",))
THEME = Shortcut("l", "Switch between light, dark and high contrast", ("theme", "next_theme"))
EDIT = Shortcut("m", "Modify the code", ("edit",))
NETWORK = Shortcut("n", "Network: how phones join a class", ("network", "join"))
OPEN = Shortcut("o", "Open another setup, topic or saved file", ("pick_setup", "topic", "import"))
PROGRESS = Shortcut("p", "Show your progress", ("progress",))
QUIT = Shortcut("q", "Quit", ("app.quit",))
RUN = Shortcut("r", "Run or repeat what is on screen", ("run", "grade", "replay", "vote_again"))
SANDBOX = Shortcut("s", "Open this in the sandbox", ("sandbox", "try_row"))
TYPE = Shortcut("t", "Type a message or a tally, or set your time", ("type", "tally", "time"))
UNDO = Shortcut("u", "Undo", ("undo",))
VIEW = Shortcut("v", "View the next panel, a scenario or a twin", ("next_tab", "brief", "twin"))
WHITEBOARD = Shortcut("w", "Fill the screen with the whiteboard, or go back", ("whiteboard", "leave"))
RESET = Shortcut("x", "Reset", ("reset", "drop_edit"))
COPY = Shortcut("y", "Copy for a chat", ("copy",))
ZOOM = Shortcut("z", "Zoom in on a panel, or back out", ("zoom",))
EDIT_PROMPT = Shortcut("ctrl+e", "Edit the system prompt, in live mode", ("edit_prompt",))
OWN_EDITOR = Shortcut("ctrl+o", "Modify the code in your own editor", ("own_editor",))

SHORTCUTS = tuple(each for each in list(globals().values()) if isinstance(each, Shortcut))
NEXT_PANEL = VIEW.bind("next_tab", "view", "Show the next panel")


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
