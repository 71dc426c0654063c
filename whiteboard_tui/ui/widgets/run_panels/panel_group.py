"""Holds the run panels, positions them, and turns those that do not fit into tabs."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.scenario import scenario_of
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import clickable
from whiteboard_tui.ui.widgets.run_panels.call_inspector import CallInspector
from whiteboard_tui.ui.widgets.run_panels.code import CodePanel
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.conversation import ConversationPanel
from whiteboard_tui.ui.widgets.run_panels.crowd import CrowdPanel
from whiteboard_tui.ui.widgets.run_panels.gap import GapPanel
from whiteboard_tui.ui.widgets.run_panels.layout import PanelSlot, arrange, sidebar_columns
from whiteboard_tui.ui.widgets.run_panels.panel import Panel
from whiteboard_tui.ui.widgets.run_panels.sent import SentPanel
from whiteboard_tui.ui.widgets.run_panels.shop import ShopPanel
from whiteboard_tui.ui.widgets.run_panels.verdict import VerdictPanel
from whiteboard_tui.ui.widgets.run_panels.whiteboard import WhiteboardPanel

DEFAULT_PANELS = ("conversation", "gap", "shop", "code", "verdict")
TITLE_MARGIN = 6
SHORT_TITLES = {"whiteboard": "Board", "sent": "Sent"}


class PanelGroup(Backdrop):
    DEFAULT_CSS = """
    PanelGroup { height: 1fr; }
    PanelGroup > .box { position: absolute; }
    PanelGroup.-maximized { width: 1fr !important; height: 1fr !important; }
    """
    ALLOW_MAXIMIZE = True

    def __init__(self, panels: Sequence[str], *, sidebar: Controls | None = None) -> None:
        super().__init__()
        self.gap, self.code, self.verdict = GapPanel(), CodePanel(), VerdictPanel()
        self.whiteboard = WhiteboardPanel()
        self.panels: dict[str, Panel[Any]] = {
            "crowd": CrowdPanel(),
            "sent": SentPanel(),
            "conversation": ConversationPanel(),
            "gap": self.gap,
            "shop": ShopPanel(),
            "code": self.code,
            "whiteboard": self.whiteboard,
            "verdict": self.verdict,
        }
        self.tabs: tuple[str, ...] = ()
        self._front = self._default_front = ""
        self._placed: dict[str, PanelSlot] = {}
        self._boxes: dict[str, Widget] = {"sidebar": sidebar, **self.panels} if sidebar else {**self.panels}
        self._sidebar = sidebar
        self._requested_panels = tuple(panels)
        self._stand_ins: Mapping[str, str] = {}
        self._before_zoom: Widget | None = None
        self._crowd = self._failed = False
        self._rows = dict.fromkeys(("verdict", "gap", "conversation", "sidebar"), 0)
        for box in self._boxes.values():
            box.display = False

    def compose(self) -> ComposeResult:
        yield from (self._boxes[name] for name in self._names_on_show())

    def _mount_new_panels(self) -> None:
        """A screen needs few of the panels, so each is mounted, in order, when it is first wanted."""
        if self.is_mounted and self.is_attached:
            wanted, position = self._names_on_show(), 0
            for name, box in self._boxes.items():
                if name in wanted and box.parent is None:
                    self.mount(box, before=position if position < len(self.children) else None)
                position += box.parent is not None

    def on_mount(self) -> None:
        self.query_ancestor(BaseScreen).zoom_signal.subscribe(self, self._zoom_changed, immediate=True)

    def on_unmount(self) -> None:
        self.query_ancestor(BaseScreen).zoom_signal.unsubscribe(self)

    def _zoom_changed(self, maximized: Widget | None) -> None:
        """When zoomed, the focused panel fills the group, and the others become tabs."""
        if maximized is self:
            self._before_zoom = self.screen.focused
            self._front = next((n for n, panel in self.panels.items() if panel.has_focus), self._front)
        self.arrange_panels()
        if maximized is self:
            shown = (panel for panel in self.panels.values() if panel.display)
            self.screen.set_focus(next(shown, None), scroll_visible=False)
        elif self._before_zoom is not None and self._before_zoom.display:
            self.screen.set_focus(self._before_zoom, scroll_visible=False)
            self._before_zoom = None

    def on_resize(self, event: events.Resize) -> None:
        self.shrink_to_fit()

    def set_panels(self, panels: Sequence[str]) -> None:
        self._requested_panels = tuple(panels)
        if "whiteboard" in panels:
            self.whiteboard.show(self.verdict.outcome)
        self.shrink_to_fit()

    def set_setup(self, setup: Setup) -> None:
        """The crowd panel replaces the panels that follow one customer, and a scenario has its own."""
        self._crowd = len(setup.conversations) > 1
        self._stand_ins = scenario_of(setup).stand_ins

    def show(self, outcome: BaseOutcome | None) -> None:
        self._failed = False
        for name, panel in self.panels.items():
            follows_one = name not in ("crowd", "code", "verdict")
            idle = follows_one if self._crowd else name == "crowd"
            if name == "whiteboard":
                idle = name not in self._requested_panels
            panel.show(None if idle or name in self._stand_ins else outcome)
        self.arrange_panels()

    def show_failure(self, error: WhiteboardError) -> None:
        self._failed = True
        for panel in self.panels.values():
            if panel.outcome is not None and not panel.outcome.trace:
                panel.show(None)
        self.verdict.show_failure(error)
        self.arrange_panels()

    def reveal(self, name: str) -> None:
        """Bring a panel to the front, if it is one of the tabs."""
        self._front = name
        self.arrange_panels()

    def next_tab(self) -> None:
        if self.tabs:
            self.reveal(self.tabs[(self.tabs.index(self.front_tab) + 1) % len(self.tabs)])

    def inspect(self) -> None:
        """Step through the calls on screen."""
        outcome = self.panels["conversation"].outcome or self.panels["crowd"].outcome
        if outcome and outcome.calls:
            self.app.push_screen(CallInspector(outcome))
        else:
            self.notify("There is no call to step through.")

    def shrink_to_fit(self) -> None:
        """Panels only grow between runs, to keep the layout stable. This resets their heights."""
        self._rows = dict.fromkeys(self._rows, 0)
        self.arrange_panels()

    def on_click(self, event: events.Click) -> None:
        if (name := event.style.meta.get("pick")) in self.tabs:
            self.reveal(name)

    @property
    def front_tab(self) -> str:
        return self._front if self._front in self.tabs else self._default_front

    def _names_on_show(self) -> list[str]:
        requested = [self._stand_ins.get(name, name) for name in self._requested_panels]
        names = {*requested, *["verdict"] * self._failed, "sidebar"}
        if self._crowd:
            names = names & {"sidebar", "code", "whiteboard", "verdict"} | {"crowd"}
        return [name for name in self._boxes if name in names]

    def arrange_panels(self) -> None:
        self._mount_new_panels()
        width, height = self.size
        if not (width and height):
            return
        if self.is_maximized:
            self._place(
                [PanelSlot(tuple(n for n in self._names_on_show() if n != "sidebar"), self.size.region)]
            )
            return
        beside = width
        if self._sidebar:
            beside -= sidebar_columns(width)
            self._rows["sidebar"] = max(
                self._rows["sidebar"], self._sidebar.rows_wanted(sidebar_columns(width))
            )
        self._rows["verdict"] = max(self._rows["verdict"], self.verdict.rows_wanted(width), 5)
        self._rows["gap"] = max(self._rows["gap"], self.gap.rows_wanted(min(beside, 80)), 5)
        if self._sidebar:
            talk = self.panels["conversation"].rows_wanted(min(beside, 80))
            self._rows["conversation"] = max(self._rows["conversation"], talk)
        self._place(arrange(self.size.region, self._names_on_show(), self._rows, self._front))

    def _in_requested_order(self, names: Sequence[str]) -> tuple[str, ...]:
        """A panel that replaces others, as the crowd does, was not requested, and comes first."""
        order = self._requested_panels
        return tuple(sorted(names, key=lambda name: order.index(name) if name in order else -1))

    def _place(self, slots: list[PanelSlot]) -> None:
        focused = next((name for name, box in self._boxes.items() if box.has_focus), None)
        tabbed = next((slot.panels for slot in slots if len(slot.panels) > 1), ())
        tabs, self.tabs = self.tabs, self._in_requested_order(tabbed)
        # The layout can put the whiteboard in front of the table that it replaces.
        self._default_front = "whiteboard" if tabbed[:1] == ("whiteboard",) else next(iter(self.tabs), "")
        if tabs != self.tabs:
            self.refresh_bindings()
        placed = {self.front_tab if len(slot.panels) > 1 else slot.panels[0]: slot for slot in slots}
        if (placed, tabs) == (self._placed, self.tabs):
            return
        self._placed = placed
        for name, slot in placed.items():
            box = self._boxes[name]
            box.display = True
            box.styles.offset = slot.region.offset
            box.styles.width, box.styles.height = slot.region.size
            if isinstance(box, Panel):
                box.border_title = self._title(name, slot)
        if focused in self.tabs and focused not in placed:
            self.screen.set_focus(self.panels[self.front_tab], scroll_visible=False)
        for name in self._boxes.keys() - placed.keys():
            self._boxes[name].display = False

    def _title(self, front: str, slot: PanelSlot) -> Content:
        if len(slot.panels) == 1:
            return Content(self.panels[front].TITLE)
        titles = {name: f" {self.panels[name].TITLE} " for name in self.tabs}
        space = ""
        if sum(map(len, titles.values())) > slot.region.width - TITLE_MARGIN:
            titles = {name: SHORT_TITLES.get(name, titles[name].strip()) for name in titles}
            space = " "
        return Content(space).join(
            clickable(Content.styled(title, "bold reverse" if name == front else ""), name)
            for name, title in titles.items()
        )
