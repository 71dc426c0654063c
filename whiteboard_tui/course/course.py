"""All the content under one folder. Each part is read when it is first used, and then kept.

The app makes a Course before its first frame, so the readers, which need pydantic and Jinja, import late.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from whiteboard_tui.errors import InputError

if TYPE_CHECKING:
    from whiteboard_tui.course.challenges.challenge import Challenge
    from whiteboard_tui.course.exam_soon import ExamSoon
    from whiteboard_tui.course.plans import Discussion
    from whiteboard_tui.course.quiz.predictions import Recipe
    from whiteboard_tui.course.quiz.question import Question
    from whiteboard_tui.course.quiz.tasks import Tasks
    from whiteboard_tui.course.quiz.traps import Traps
    from whiteboard_tui.course.reference import ReferencePage
    from whiteboard_tui.course.story.chapters import Chapter
    from whiteboard_tui.course.story.scene import Scene
    from whiteboard_tui.scenarios.templates import Templates

_PACKAGE = Path(__file__).parents[1]
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""Inside the package in a wheel, and beside it in a clone."""


class Course:
    """A part with a bad file raises InputError when it is used. Parts that do not need it still load."""

    def __init__(self, root: Path = BUNDLED) -> None:
        self.root = root
        self._labs_read: dict[str, Chapter] = {}
        """A report asks for a lab once for each miss, and must not load all of them."""
        self.lessons_folder = root / "lessons"
        self.reference_folder = self.lessons_folder / "reference"
        self.quizzes_folder = root / "quizzes"
        self.exam_folder = self.quizzes_folder / "exam"
        self.cards_file = self.quizzes_folder / "cards.toml"
        self.challenges_folder = root / "sandbox" / "challenges"
        self.export_folder = root / "sandbox" / "export"
        self.notices: list[str] = []
        """What was left out of a teacher's files, for the command or the app to say."""

    @cached_property
    def templates(self) -> Templates:
        """The setups and their customers."""
        from whiteboard_tui.scenarios.templates import Templates

        return Templates(self.root / "sandbox")

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        from whiteboard_tui.course.story.chapters import chapter_folders, read_chapter

        return tuple(read_chapter(folder, self.traps) for folder in chapter_folders(self.lessons_folder))

    @cached_property
    def labs(self) -> tuple[Chapter, ...]:
        """Those that load, by task. `verify` and `for_task` report the others."""
        from whiteboard_tui.course.story.chapters import read_chapter
        from whiteboard_tui.course.story.labs import lab_folders

        found = []
        for folder in lab_folders(self.lessons_folder):
            with suppress(InputError):
                found.append(read_chapter(folder, self.traps))
        return tuple(found)

    @property
    def chapters_and_labs(self) -> tuple[Chapter, ...]:
        return (*self.chapters, *self.labs)

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        """Every scene by id, in the order of the story and then of the labs."""
        return {scene.id: scene for chapter in self.chapters_and_labs for scene in chapter.scenes}

    @cached_property
    def exam_soon(self) -> ExamSoon:
        from whiteboard_tui.course.exam_soon import FILE, ExamSoon

        return ExamSoon(self.lessons_folder / FILE, self.chapters, self.traps)

    @cached_property
    def traps(self) -> Traps:
        from whiteboard_tui.course.quiz.traps import read_traps

        return read_traps(self.quizzes_folder / "traps.toml")

    @cached_property
    def tasks(self) -> Tasks:
        from whiteboard_tui.course.quiz.tasks import read_tasks

        return read_tasks(self.quizzes_folder / "tasks.toml")

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """The questions on the story's chapters, in the order of their files."""
        from whiteboard_tui.course.quiz.bank import question_files, read_questions

        files = question_files(self.quizzes_folder)
        return tuple(each.as_bundled() for path in files for each in read_questions(path, self.traps))

    @cached_property
    def exam_questions(self) -> tuple[Question, ...]:
        """The questions in the exam's form. They are most of the bank, so only what needs them reads them."""
        from whiteboard_tui.course.quiz.bank import question_files, read_questions

        files = question_files(self.exam_folder)
        return tuple(each.as_bundled() for path in files for each in read_questions(path, self.traps))

    @property
    def bank(self) -> tuple[Question, ...]:
        return (*self.questions, *self.exam_questions)

    def twin_of(self, question: Question) -> Question | None:
        """None for a teacher's question, whatever twin it names."""
        others = self.exam_questions if question.twin else ()
        return next((q for q in others if (q.id, q.twin) == (question.twin, question.id)), None)

    @cached_property
    def cards(self) -> tuple[Question, ...]:
        """The trap cards, each as a question whose options are True and False."""
        from whiteboard_tui.course.quiz.bank import read_questions

        return tuple(each.as_bundled() for each in read_questions(self.cards_file, self.traps))

    @cached_property
    def recipes(self) -> tuple[Recipe, ...]:
        """What "Will it block?" draws its predictions from."""
        from whiteboard_tui.course.quiz.predictions import read_recipes

        return read_recipes(self.quizzes_folder / "will-it-block.toml")

    @cached_property
    def challenges(self) -> dict[str, Challenge]:
        from whiteboard_tui.course.challenges.challenge import read_challenges

        return read_challenges(self.challenges_folder)

    @cached_property
    def reference(self) -> tuple[ReferencePage, ...]:
        from whiteboard_tui.course.reference import read_pages

        return read_pages(self.reference_folder)

    @cached_property
    def plans(self) -> dict[str, Path]:
        """The files of the ready class plans, each named by its minutes."""
        from whiteboard_tui.course.plans import plan_files

        return plan_files(self.lessons_folder / "plans")

    @cached_property
    def discussion(self) -> Discussion:
        from whiteboard_tui.course.plans import read_discussion

        return read_discussion(self.lessons_folder / "plans" / "discussion.toml")

    def chapter(self, name: int | str) -> Chapter:
        """By its number or its name."""
        from whiteboard_tui.course.story.chapters import find_chapter

        return find_chapter(name, self.chapters_and_labs)

    def for_task(self, task: str) -> Chapter:
        """The task's lab, or else the first chapter that teaches it."""
        from whiteboard_tui.content import pick
        from whiteboard_tui.course.story.chapters import read_chapter
        from whiteboard_tui.course.story.labs import lab_folders

        for folder in lab_folders(self.lessons_folder):
            if folder.name[:3] == task:
                if task not in self._labs_read:
                    self._labs_read[task] = read_chapter(folder, self.traps)
                return self._labs_read[task]
        known = {each: c for c in (*reversed(self.chapters), *self.labs) for each in c.tasks}
        return pick("lab for task", task, dict(sorted(known.items())))

    def challenge(self, name: str) -> Challenge:
        """By its number or its name."""
        from whiteboard_tui.course.challenges.challenge import find_challenge

        return find_challenge(name, self.challenges)
