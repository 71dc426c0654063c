"""The takeaway, and our solution beside the learner's."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content

from whiteboard_tui.course.challenges.challenge import Challenge, Files, file_name
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.challenges.panels import GOOD, TextBox, prose
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.highlight import folded, highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, heading, tab_titles, wrapped
from whiteboard_tui.ui.widgets.run_panels.code import CHANGED, changed_lines


class Takeaway(TextBox):
    def __init__(self, challenge: Challenge, result: str) -> None:
        super().__init__("Takeaway")
        self._challenge, self._result = challenge, result

    def draw(self, width: int) -> Lines:
        if self._result:
            yield from wrapped(plain(f"✓ {self._result}", GOOD), width)
        text = self._challenge.takeaway or "Any code that works passes."
        yield from wrapped(inline(text).stylize_before("bold"), width)


class Reasons(TextBox):
    def __init__(self, challenge: Challenge) -> None:
        super().__init__("Why ours works")
        self._challenge = challenge

    def draw(self, width: int) -> Lines:
        return prose(self._challenge.reasons, width)


class Listing(TextBox):
    """Files, with a bar beside each line that differs from `other`. It opens where the work is."""

    def __init__(self, title: str, files: Files, other: Files, starter: Files) -> None:
        super().__init__(title)
        self._files, self._other, self._starter = files, other, starter
        self._first_work: int | None = None
        self.border_subtitle = "the same code in both" if files == other else f"{CHANGED} differs"

    def on_resize(self) -> None:
        self.call_after_refresh(self._scroll_to_work)

    def _scroll_to_work(self) -> None:
        self.reflow_text.lines(self.reflow_text.size.width)
        self.scroll_to(y=max((self._first_work or 0) - 3, 0), animate=False)

    def draw(self, width: int) -> Lines:
        rows: list[Content] = []
        self._first_work = None
        for path, text in self._files.items():
            differs, work = changed_lines(self._other[path], text), changed_lines(self._starter[path], text)
            rows += [*[BLANK] * bool(rows), heading(file_name(path), width)]
            lines = highlighted(text, SourceFile(path=path, text=text).language).split("\n")
            for number, line in enumerate(lines):
                is_code = line.plain.strip() and not line.plain.startswith(("import ", "from "))
                if self._first_work is None and number in work and is_code:
                    self._first_work = len(rows)
                margin = Content.styled(CHANGED if number in differs else " ", "$text-primary")
                rows += (margin + part for part in folded(line, width - 1))
        yield from rows


class SolutionScreen(BaseScreen):
    """Dismisses with True when the learner asks for the next challenge."""

    CSS_PATH = "challenges.tcss"
    HELP = """
    **Our solution, beside your code.** Any code that works passes, so a difference is not a mistake.
    A bar in the margin marks the lines that differ.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.JUMP.bind("next_challenge", "next challenge", "Go on to the next challenge"),
        keys.NEXT_PANEL,
    ]
    AUTO_FOCUS = ""

    def __init__(self, challenge: Challenge, files: Files, result: str = "") -> None:
        """`result` is the summary of a grading that `files` passed, if they did."""
        super().__init__()
        self._challenge, self._won = challenge, bool(result)
        self.breadcrumbs = (f"{challenge.number}. {challenge.title}", "Solved" if result else "One solution")
        self._takeaway = Takeaway(challenge, result)
        solution, starter = challenge.solution, challenge.starter
        self._panels: dict[str, TextBox] = {
            "Our solution": Listing("Our solution", solution, files, starter),
            "Your code": Listing("Your code", files, solution, starter),
            "Why ours works": Reasons(challenge),
        }
        self._front = "Our solution"

    def compose_body(self) -> ComposeResult:
        ours, yours, reasons = self._panels.values()
        yield self._takeaway
        yield Horizontal(yours, ours, id="listings")
        yield reasons

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self.watch(self, "compact", self._arrange)

    def _arrange(self) -> None:
        for name, panel in self._panels.items():
            panel.display = not self.compact or name == self._front
            panel.border_title = tab_titles(self._panels, name) if self.compact else name
        self.query_one("#listings").display = any(each.display for each in self.query(Listing))
        self.set_focus(self._panels[self._front], scroll_visible=False)

    def on_click(self, event: events.Click) -> None:
        if (name := event.style.meta.get("pick")) in self._panels:
            self._front = name
            self._arrange()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_next = self._won and self._challenge.number < len(self.app.course.challenges)
        return action != "next_challenge" or has_next

    def action_next_tab(self) -> None:
        names = list(self._panels)
        self._front = names[(names.index(self._front) + 1) % len(names)]
        self._arrange()

    def action_next_challenge(self) -> None:
        if self.is_active:
            self.dismiss(True)
