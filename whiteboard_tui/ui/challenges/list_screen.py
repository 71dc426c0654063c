"""The list of challenges, and which are solved."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.course.challenges.challenge import Challenge
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.ui.challenges.screen import ChallengeScreen
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Menu
from whiteboard_tui.ui.widgets.reflow import padded

STATUS_LABELS = {"solved": "✓ solved", "begun": "… started", "new": ""}


class ChallengesScreen(BaseScreen):
    CSS_PATH = "challenges.tcss"
    BREADCRUMBS = ("Challenges",)
    HELP = """
    **Challenges.** Each gives you real code and a rule to enforce. Many start from a guard that looks
    right and is not. Take them in any order; each names the chapter of the story that prepares you for it.
    """

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._challenges = list(self.app.course.challenges.values())
        self._first = None if name is None else self.app.course.challenge(name)
        self.menu = Menu(classes="box")
        self.menu.border_title = "Write a guard that works"

    def compose_body(self) -> ComposeResult:
        with Vertical():
            yield self.menu
            yield Static(id="summary")

    def on_mount(self) -> None:
        self._list()
        if self._first:
            self._open(self._first)

    def on_screen_resume(self) -> None:
        self._list()

    def on_unmount(self) -> None:
        self.app.engine.keep_spare(False)

    def _list(self) -> None:
        statuses = [ChallengeProgress(each, self.app.store).status for each in self._challenges]
        unsolved = (index for index, status in enumerate(statuses) if status != "solved")
        here = next(unsolved, 0) if self.menu.highlighted is None else self.menu.highlighted
        self.menu.set_options(map(_row, self._challenges, statuses))
        self.menu.highlighted = here
        self.status = f"{statuses.count('solved')} of {len(statuses)} solved"

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#summary", Static).update(inline(self._challenges[event.option_index].summary))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._open(self._challenges[event.option_index])

    def _open(self, challenge: Challenge) -> None:
        def closed(go_on: bool | None) -> None:
            if go_on:
                self.call_later(self._open, self._challenges[challenge.number])

        self.menu.highlighted = challenge.number - 1
        self.app.push_screen(ChallengeScreen(ChallengeProgress(challenge, self.app.store)), closed)


def _row(challenge: Challenge, status: str) -> Content:
    return Content.assemble(
        plain(f"{challenge.number:>2}  "),
        padded(plain(challenge.title, "bold"), 26),
        padded(plain(challenge.kind), 15),
        padded(plain(f"chapter {challenge.chapter}"), 13),
        plain(STATUS_LABELS[status], "bold" if status == "solved" else ""),
    )
