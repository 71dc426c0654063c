"""The Exam soon path: four parts, each checked off when it is done."""

from collections.abc import Callable
from functools import partial
from random import randrange
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.course.exam_soon import MINUTES_A_QUESTION, MINUTES_FOR_THE_SHEET, Route
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import SCOPE_NOTICE, QuizRound, Score
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.progress.advice import count as counted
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
PARTS = 4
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

    The first questions shape the path. A chapter in which you missed a rule comes first, and a scene whose
    rules you got right is skipped. One right answer can be luck, so the skipped scenes stay on this list.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(index + 1), f"start({index})", show=False) for index in range(5)
    ]

    def __init__(self) -> None:
        super().__init__()
        self.path = self.app.course.exam_soon
        self.bookmark = Bookmark(self.app.store, "exam-soon")
        self._log: list[Answer] = []

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Menu(classes="box")
            yield Static(id="route")
            yield Static(plain(SCOPE_NOTICE), classes="muted")

    def on_screen_resume(self) -> None:
        self._log = self.app.store.answers()
        parts, menu = self._parts(), self.query_one(Menu)
        menu.border_title = "The short path"
        menu.set_options(_row(number, part) for number, part in enumerate(parts, 1))
        main = parts[:PARTS]
        menu.highlighted = next((index for index, part in enumerate(main) if not part.done), PARTS - 1)
        self.status = f"about {5 * round(sum(part.minutes for part in main) / 5)} minutes · no Python needed"
        changes = self.query_one("#route", Static)
        changes.update(text := _changes(self._route))
        changes.display = bool(text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_start(event.option_index)

    def action_start(self, index: int) -> None:
        if self.is_active and index < len(parts := self._parts()):
            parts[index].start()

    def _parts(self) -> list[PathItem]:
        settings, route = self.path.settings, self._route
        first, last = settings.diagnostic_questions, settings.fresh_questions
        parts = [
            PathItem(
                "Find your gaps",
                f"{first} questions that decide which scenes you need",
                *self._progress(DIAGNOSTIC, first),
                self._diagnose,
            ),
            self._scenes(
                "See it happen",
                f"{counted(len(route.scenes), 'short scene')} on what the exam guide covers",
                route.scenes,
                "exam-soon",
            ),
            PathItem(
                "Try again",
                f"{last} fresh questions, starting with what you missed",
                *self._progress(FRESH, last),
                self._test,
            ),
            PathItem(
                "Review the rules",
                "One page of decision tables, to read or print",
                MINUTES_FOR_THE_SHEET,
                "",
                bool(self.app.store.get(SHEET_READ)),
                self._sheet,
            ),
        ]
        if route.skipped:
            summary = f"{counted(len(route.skipped), 'scene')} on what you got right"
            parts.append(
                self._scenes("Optional: the skipped scenes", summary, route.skipped, "exam-soon.skipped")
            )
        return parts

    def _scenes(self, title: str, summary: str, scenes: list[Scene], path: str) -> PathItem:
        played = len(self.bookmark.finished & {scene.id for scene in scenes})
        return PathItem(
            title,
            summary,
            length.minutes(scenes, self.app.course.traps),
            f"{played} of {len(scenes)} played" if played else "",
            played == len(scenes),
            partial(self._play, scenes, path),
        )

    @property
    def _route(self) -> Route:
        answers = self._latest(DIAGNOSTIC, self.path.settings.diagnostic_questions)
        # A right answer shows the trap that its question is about, and not those that it only touches.
        known = {trap for answer in answers if answer.correct for trap in answer.traps[:1]}
        return self.path.route(known, {trap for a in answers if not a.correct for trap in a.traps})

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
        self.bookmark.clear()  # the order of the scenes is about to change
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

    def _play(self, scenes: list[Scene], path: str) -> None:
        if not scenes:
            return
        ids, place = [scene.id for scene in scenes], Bookmark(self.app.store, path).place
        if place is None or place.scene not in ids:
            finished = self.bookmark.finished
            place = StepPosition(next((id for id in ids if id not in finished), ids[0]))
        self.app.push_screen(ExamScenesScreen(scenes, path, place))

    def _sheet(self) -> None:
        self.app.store.set(SHEET_READ, True)
        self.app.push_screen(RuleSheetScreen(self.path.sheet(self._missed)))


def _changes(route: Route) -> Content:
    lists = {
        "Moved first, because you missed a question: ": [chapter.title for chapter in route.first],
        "Skipped, because you got the answer right: ": [scene.title for scene in route.skipped],
    }
    return Content("\n").join(
        plain(why, "bold") + plain(" · ".join(names)) for why, names in lists.items() if names
    )


def _row(number: int, part: PathItem) -> Content:
    return Content.assemble(
        f"{'✓' if part.done else ' '} {number} ",
        plain(part.title, "bold"),
        f" · {max(1, round(part.minutes))} min",
        plain(f" · {part.progress}" if part.progress else "", "italic"),
        f"\n    {part.summary}",
    )
