"""The Exam soon path: four parts, each checked off when it is done."""

from collections.abc import Callable
from random import randrange
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.course.exam_soon import MINUTES_A_QUESTION, MINUTES_FOR_THE_SHEET
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import SCOPE_NOTICE, QuizRound, Score
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.ui.exam_soon.sheet_screen import RuleSheetScreen
from whiteboard_tui.ui.quiz.screen import QuizScreen
from whiteboard_tui.ui.story.screen import ScenesScreen
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Menu

DIAGNOSTIC = "diagnostic"
FRESH = "exam-soon"
SHEET_READ = "exam-soon.sheet"


class PathItem(NamedTuple):
    title: str
    summary: str
    minutes: float
    progress: str
    done: bool
    start: Callable[[], object]


class ExamScenesScreen(ScenesScreen):
    # Textual resolves an inherited path from the folder of the subclass.
    CSS_PATH = "../story/story.tcss"
    BREADCRUMBS = ("Exam soon",)


class ExamSoonScreen(BaseScreen):
    CSS_PATH = "exam_soon.tcss"
    BREADCRUMBS = ("Exam soon",)
    HELP = """
    The part of the course that the exam guide covers, with no code to read. Take the four parts in order.
    You can stop at any point: your answers and your place are kept.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(index + 1), f"start({index})", show=False) for index in range(4)
    ]

    def __init__(self) -> None:
        super().__init__()
        self.path = self.app.course.exam_soon
        self.bookmark = Bookmark(self.app.store, "exam-soon")
        self._log: list[Answer] = []

    def compose_body(self) -> ComposeResult:
        self.status = f"about {5 * round(self.path.minutes / 5)} minutes · no Python needed"
        with Vertical():
            yield Menu(classes="box")
            yield Static(plain(SCOPE_NOTICE), classes="muted")

    def on_screen_resume(self) -> None:
        self._log = self.app.store.answers()
        parts, menu = self._parts(), self.query_one(Menu)
        menu.border_title = "The short path"
        menu.set_options(row for number, part in enumerate(parts, 1) for row in (_row(number, part), None))
        menu.highlighted = next((index for index, part in enumerate(parts) if not part.done), len(parts) - 1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_start(event.option_index)

    def action_start(self, index: int) -> None:
        if self.is_active:
            self._parts()[index].start()

    def _parts(self) -> list[PathItem]:
        settings, scenes = self.path.settings, self.path.scenes
        played = len(self.bookmark.finished & {scene.id for scene in scenes})
        first, last = settings.diagnostic_questions, settings.fresh_questions
        return [
            PathItem(
                "Find your gaps",
                f"{first} questions, before any teaching",
                *self._progress(DIAGNOSTIC, first),
                self._diagnose,
            ),
            PathItem(
                "See it happen",
                f"{len(scenes)} short scenes on what the exam guide covers",
                length.minutes(scenes, self.app.course.traps),
                f"{played} of {len(scenes)} played" if played else "",
                played == len(scenes),
                self._play,
            ),
            PathItem(
                "Try again",
                f"{last} fresh questions, starting with what you missed",
                *self._progress(FRESH, last),
                self._test,
            ),
            PathItem(
                "Review the rules",
                "One page of rules to keep, to read or print",
                MINUTES_FOR_THE_SHEET,
                "",
                bool(self.app.store.get(SHEET_READ)),
                self._sheet,
            ),
        ]

    def _progress(self, mode: str, count: int) -> tuple[float, str, bool]:
        score = Score.of(answer.correct for answer in self._latest(mode, count))
        progress = f"{score.right} of {score.total} right" if score.total else ""
        return count * MINUTES_A_QUESTION, progress, score.total == count

    def _latest(self, mode: str, count: int) -> list[Answer]:
        """The answers of the latest round, which may be unfinished."""
        answers = [answer for answer in self._log if answer.mode == mode]
        return answers[-(len(answers) % count or count) :]

    @property
    def _seen(self) -> set[str]:
        return {answer.question for answer in self._log}

    @property
    def _missed(self) -> set[str]:
        ours = (answer for answer in self._log if answer.mode in (DIAGNOSTIC, FRESH))
        return {trap for answer in ours if not answer.correct for trap in answer.traps}

    def _diagnose(self) -> None:
        questions = self.path.diagnostic(self.app.course.questions, self._seen, randrange(2**32))
        self._ask("Find your gaps", questions, DIAGNOSTIC)

    def _test(self) -> None:
        self._ask(
            "Try again",
            self.path.fresh(self.app.course.questions, self._seen, self._missed, randrange(2**32)),
            FRESH,
        )

    def _ask(self, title: str, questions: list[Question], mode: str) -> None:
        answered = len(self._latest(mode, len(questions))) % len(questions)
        self.app.push_screen(QuizScreen(QuizRound(title, questions[answered:], mode)))

    def _play(self) -> None:
        unplayed = (scene.id for scene in self.path.scenes if scene.id not in self.bookmark.finished)
        start = self.bookmark.place or StepPosition(next(unplayed, self.path.scenes[0].id))
        self.app.push_screen(ExamScenesScreen(self.path.scenes, "exam-soon", start))

    def _sheet(self) -> None:
        self.app.store.set(SHEET_READ, True)
        self.app.push_screen(RuleSheetScreen(self.path.sheet(self._missed)))


def _row(number: int, part: PathItem) -> Content:
    return Content.assemble(
        f"{'✓' if part.done else ' '} {number} ",
        plain(part.title, "bold"),
        f" · {round(part.minutes)} min",
        plain(f" · {part.progress}" if part.progress else "", "italic"),
        f"\n    {part.summary}",
    )
