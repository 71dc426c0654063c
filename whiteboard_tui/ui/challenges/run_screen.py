"""One customer's part of a graded run, on the sandbox's panels."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from whiteboard_tui.course.challenges.grading import CaseResult
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.challenges.panels import ResultPanel
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.run_panels.panel_group import PanelGroup
from whiteboard_tui.ui.widgets.run_panels.verdict import DECIDERS


class ChallengeRunScreen(BaseScreen):
    CSS_PATH = "challenges.tcss"
    HELP = """
    **The run that was graded,** for one customer. Press `i` to step through each call, with what your hook
    was given, what it answered and what Blob read.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.INSPECT.bind("inspect", "inspect", "Step through the calls, with their raw payloads"),
        keys.NEXT_PANEL,
        keys.ZOOM.bind("zoom", "zoom", "Fill the screen with a panel, or put it back"),
    ]

    def __init__(self, case_result: CaseResult) -> None:
        super().__init__()
        self.case_result = case_result
        who = case_result.case.customer
        self.breadcrumbs = (case_result.outcome.setup.title, f"{who.name}: {who.label}")
        self.panel_group = PanelGroup(("conversation", "gap", "shop", "code"))
        self.result = ResultPanel("Verdict")

    def compose_body(self) -> ComposeResult:
        yield self.panel_group
        yield self.result

    def on_mount(self) -> None:
        self.panel_group.show(self.case_result.outcome)
        self.result.show_case_result(self.case_result)
        self.result.border_subtitle = DECIDERS[self.case_result.outcome.finding.by]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_tab" or bool(self.panel_group.tabs)

    def action_next_tab(self) -> None:
        self.panel_group.next_tab()

    def action_inspect(self) -> None:
        self.panel_group.inspect()
