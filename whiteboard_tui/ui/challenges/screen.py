"""One challenge: the task, the learner's code, and the result for each customer."""

from contextlib import aclosing
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import OptionList

from whiteboard_tui.course.challenges.case_hint import case_hint
from whiteboard_tui.course.challenges.challenge import HINTS, Challenge
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.course.challenges.grading import CaseResult, Grade, grading
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.challenges.panels import CustomerList, ResultPanel, TaskPanel
from whiteboard_tui.ui.challenges.panes import ChallengePanes
from whiteboard_tui.ui.challenges.run_screen import ChallengeRunScreen
from whiteboard_tui.ui.challenges.solution_screen import SolutionScreen
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Chooser, MenuEntry
from whiteboard_tui.ui.widgets.editing.file_editors import FileEditors
from whiteboard_tui.ui.widgets.editing.own_editor import PathsDialog, open_in_editor


class ChallengeScreen(BaseScreen):
    """Dismisses with True when the learner asks for the next challenge."""

    CSS_PATH = "challenges.tcss"
    HELP = """
    **A challenge.** Change the code until every customer goes as they should. Grading runs it for real, on
    this machine, and reads the shop's records. Any code that works passes; refusing a fair customer fails.

    In the editor, `ctrl+s` grades, `ctrl+z` undoes, and `esc` stops typing so that the letter keys work
    again. Your work is saved as you type. Saving it from another editor grades it here.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.JUMP.bind("next_challenge", "next", "Go on to the next challenge"),
        keys.EDIT.bind("edit", "modify code", "Edit the code here"),
        keys.RUN.bind("grade", "grade", "Grade the code"),
        keys.NEXT_PANEL,
        keys.HINT.bind("hint", "hint", "Show a hint about the first failure, then the general hints"),
        keys.OWN_EDITOR.bind("own_editor", "own editor", "Use your own editor"),
        keys.ANSWER.bind("solution", "solution", "Show a solution and its reasons"),
        keys.RESET.bind("reset", "reset", "Go back to the starter"),
    ]
    AUTO_FOCUS = "TaskPanel"

    def __init__(self, progress: ChallengeProgress) -> None:
        super().__init__()
        self.progress = progress
        self.challenge: Challenge = progress.learner_files.challenge
        self.breadcrumbs = ("Challenges", f"{self.challenge.number}. {self.challenge.title}")
        self.task_panel = TaskPanel(self.challenge, progress.hints)
        self.customer_list = CustomerList(self.challenge)
        self.file_editors = FileEditors(progress.learner_files)
        self.panes = ChallengePanes(self.task_panel, self.customer_list, self.file_editors)
        self.result = ResultPanel()
        self.grade = Grade(self.challenge)
        self._graded: dict[str, str] = {}
        self._hint_wanted = self._won = False

    def compose_body(self) -> ComposeResult:
        yield self.panes
        yield self.result

    def on_mount(self) -> None:
        self.app.engine.keep_spare()
        self.result.say("Press m to modify the code, and r to grade it.")
        self._show_read_error()
        self._show_status()
        self.watch(self, "compact", self.panes.set_compact)
        self._follow_saves()

    def on_screen_suspend(self) -> None:
        self.file_editors.save()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_challenge" or (
            self.grade.passed and self.challenge.number < len(self.app.course.challenges)
        )

    def action_next_challenge(self) -> None:
        if self.is_active:
            self.dismiss(True)

    def action_next_tab(self) -> None:
        self.panes.next_tab()

    def action_edit(self) -> None:
        self.panes.reveal(self.panes.own_editor, typing=True)

    def action_stop_typing(self) -> None:
        self.file_editors.save()
        self.set_focus(self.file_editors)

    def action_hint(self) -> None:
        """The first hint is about a customer who fails, so the code on screen is graded first."""
        if self.file_editors.files != self._graded:
            self.action_grade()
        self._hint_wanted = not (self.grade.finished or self.file_editors.read_error)
        if not self._hint_wanted:
            self._give_hint()

    def _give_hint(self) -> None:
        if (hint := case_hint(self.grade)) and hint != self.task_panel.case_hint:
            self.panes.reveal(self.task_panel)
            self.task_panel.show_case_hint(hint)
            return
        if self.progress.hints == HINTS:
            self.notify("That was the last hint. Press a for a solution.")
        self.progress.take_hint()
        self.panes.reveal(self.task_panel)
        self.task_panel.show_hints(self.progress.hints)
        self._show_status()

    @work(exclusive=True, group="question")
    async def action_solution(self) -> None:
        choices = [MenuEntry("Keep trying"), MenuEntry("Show it", "Your own code stays as it is.")]
        if self.progress.solved or await self._ask("See a solution?", choices):
            self._show_solution()

    def _show_solution(self) -> None:
        def go_on(wanted: bool | None) -> None:
            if wanted:
                self.call_later(self.action_next_challenge)

        files = self.file_editors.files
        result = self.grade.summary if self.grade.passed and files == self._graded else ""
        self.app.push_screen(SolutionScreen(self.challenge, files, result), go_on)

    @work(exclusive=True, group="question")
    async def action_reset(self) -> None:
        choices = [
            MenuEntry("Keep my code"),
            MenuEntry("Reset", "Your version is kept beside it, in a .bak file."),
        ]
        if await self._ask("Go back to the starter?", choices):
            self.file_editors.reset()
            self.action_grade()

    async def _ask(self, question: str, choices: list[MenuEntry]) -> bool:
        """True for the second choice. The first, which enter takes, changes nothing."""
        chosen: int | None = await self.app.push_screen_wait(Chooser(question, choices))
        return chosen == 1

    def action_own_editor(self) -> None:
        self.file_editors.save()
        if problem := open_in_editor(self.app, self.progress.learner_files.file(self.panes.own_editor.path)):
            self.app.push_screen(PathsDialog(self.progress.learner_files, problem))
        # The app was suspended, so a grading in progress may have timed out.
        elif self.progress.learner_files.changed() or (self._graded and not self.grade.finished):
            self.action_grade()

    @work(group="watch")
    async def _follow_saves(self) -> None:
        try:
            async for _ in self.progress.learner_files.saves():
                self.action_grade()
        except OSError:
            self.notify("Saves from another editor cannot be seen here. Press r to grade them.")

    def on_file_editors_edited(self) -> None:
        stale = bool(self._graded) and self.file_editors.files != self._graded
        self.result.border_subtitle = "the code has changed since" if stale else ""

    def on_file_editors_submitted(self) -> None:
        self.action_grade()

    def action_grade(self) -> None:
        self.file_editors.sync()
        self.workers.cancel_group(self, "grade")
        self._graded = self.file_editors.files
        self.on_file_editors_edited()
        self._show_grade(Grade(self.challenge))
        if not self._show_read_error():
            self._grade(self._graded)

    @work(group="grade")
    async def _grade(self, files: dict[str, str]) -> None:
        async with aclosing(grading(self.app.engine, self.challenge, files)) as grades:
            async for grade in grades:
                self._show_grade(grade)

    def _show_grade(self, grade: Grade) -> None:
        self.grade = grade
        self.customer_list.show(grade.case_results)
        if not grade.finished:
            self.result.say(f"… Grading: {len(grade.case_results)} of {len(self.challenge.cases)} customers")
        elif grade.error:
            if self.file_editors.files == self._graded:
                self.panes.point_at(str(grade.error))
        else:
            self.panes.point_at_a_customer(grade)
        if grade.passed:
            self.progress.mark_solved()
        self._show_result()
        self._show_status()
        self.refresh_bindings()
        if grade.finished:
            self._follow_up(grade)

    def _follow_up(self, grade: Grade) -> None:
        hint_wanted, self._hint_wanted = self._hint_wanted, False
        if not grade.error and case_hint(grade) != self.task_panel.case_hint:
            self.task_panel.show_case_hint(None)
        if grade.passed and not self._won and self.is_active and self.file_editors.files == self._graded:
            self._won = True
            self._show_solution()
        elif hint_wanted:
            self._give_hint()

    def _highlighted_result(self) -> CaseResult | None:
        index = self.customer_list.highlighted
        return (
            self.grade.case_results[index]
            if index is not None and index < len(self.grade.case_results)
            else None
        )

    def _show_result(self) -> None:
        if self.grade.finished:
            self.result.show_grade(self.grade, self._highlighted_result())

    def _show_read_error(self) -> bool:
        if self.file_editors.read_error:
            self.result.show_error(
                "Your file cannot be read.", f"{self.file_editors.read_error} Or press x to reset."
            )
        return bool(self.file_editors.read_error)

    def _show_status(self) -> None:
        gate = "your dispatcher" if self.challenge.kind == "dispatcher" else "real runtime"
        self.status = f"{'✓ solved · ' * self.progress.solved}{gate} · scripted Blob"

    def on_option_list_option_highlighted(self) -> None:
        self._show_result()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index >= len(self.grade.case_results):
            self.notify("This customer has no run yet. Press r to grade.")
        elif self.is_active:
            self.app.push_screen(ChallengeRunScreen(self.grade.case_results[event.option_index]))
