"""How phones join: the QR code, the address, and the choice of network."""

from functools import lru_cache
from itertools import zip_longest
from typing import ClassVar

import segno
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.server.network import LOOPBACK, networks
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.present.notices import notify_on_error
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen, Dialog
from whiteboard_tui.ui.widgets.chooser import Chooser, MenuEntry

QUIET_MODULES = 2


@lru_cache(maxsize=2)
def qr_code(url: str) -> Content:
    """Two rows of modules to a line, black on white in every theme, as cameras expect."""
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=QUIET_MODULES)]
    lines = (
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    )
    return Content.styled("\n".join(lines), "#000000 on #ffffff")


def directions(classroom: Classroom) -> Content:
    if (address := classroom.address) is None:
        return inline(
            "**Phones are off.** Take a show of hands, or press `n` to let students vote on theirs."
        )
    lines = [
        inline("Scan, or open ") + plain(address.url, "bold $text-primary"),
        inline("Room code     ") + plain(" ".join(classroom.room.code), "bold $text-primary"),
        plain(""),
    ]
    if names := classroom.connected:
        lines.append(plain(f"✓ {len(names)} connected, latest {names[-1]}", "bold $text-success"))
    elif not address.private:
        lines.append(inline("Try one phone: its name will show here."))
    if address.private:
        lines.append(plain("! Only this computer can open it.", "bold $text-warning"))
        lines.append(inline("Press `n` to let the room's phones in."))
    return Content("\n").join(lines)


class JoinInfo(Horizontal):
    """The QR code with the directions beside it, and under those, any widgets it is given."""

    DEFAULT_CSS = """
    JoinInfo {
        height: auto;
        #qr { width: auto; margin-right: 2; text-wrap: nowrap; }
        #beside { height: auto; width: 1fr; }
    }
    """

    def __init__(self, classroom: Classroom, *beneath: Widget) -> None:
        super().__init__()
        self._classroom = classroom
        self._beneath = beneath
        self._shown: tuple[object, ...] = ()

    def compose(self) -> ComposeResult:
        yield Static(id="qr")
        yield Vertical(Static(id="directions"), *self._beneath, id="beside")

    def on_mount(self) -> None:
        self.update()
        self.set_interval(0.5, self.update)

    def update(self) -> None:
        classroom = self._classroom
        if (now := (classroom.address, classroom.connected)) == self._shown:
            return
        self._shown = now
        code = self.query_one("#qr", Static)
        code.display = classroom.address is not None
        code.update(qr_code(classroom.invitation_url) if classroom.address else "")
        self.query_one("#directions", Static).update(directions(classroom))


def choose_network(screen: BaseScreen | Dialog[None], classroom: Classroom) -> None:
    """Ask which network may reach the poll server, and listen on it."""
    choices: dict[str | None, MenuEntry] = {}
    for network in networks():
        kind = "A VPN or virtual network" if network.virtual else "The room's network"
        choices[network.address] = MenuEntry(
            f"{kind}: {network.address} ({network.interface})",
            "Anyone on it with the code can vote, and do nothing else.",
        )
    unplugged = "" if choices else " For real phones, join a network first."
    choices[LOOPBACK] = MenuEntry("This computer only", f"To rehearse in a browser here.{unplugged}")
    choices[None] = MenuEntry("No phones", "Copy each question for a chat, and paste the replies back.")
    hosts, current = list(choices), classroom.address and classroom.address.host

    async def listen(index: int | None) -> None:
        if index is not None:
            with notify_on_error(screen):
                await classroom.listen_on(hosts[index])

    now = hosts.index(current) if current in hosts else None
    screen.app.push_screen(Chooser("Who can reach the class?", list(choices.values()), now), listen)


class JoinDialog(Dialog[None]):
    """For late arrivals."""

    heading = "Join the class"
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.NETWORK.bind("network", "network"),
        Binding("space,right,pagedown,enter", "leave", show=False),
    ]

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom

    def compose_body(self) -> ComposeResult:
        yield JoinInfo(self._classroom)

    def action_network(self) -> None:
        choose_network(self, self._classroom)
