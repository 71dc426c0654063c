"""The quiz menu: practice modes, and the topic to practice."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical
from textual.content import Content
from textual.widgets import Input, Label, OptionList, Select

from whiteboard_tui.course.quiz.selection import Topic
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.advice import MOCKS, count, due_today
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import TITLES, Practice
from whiteboard_tui.progress.stats import LearnerStats
from whiteboard_tui.progress.track import choose_track, default_track, exam_date, set_exam_date
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.quiz.start import start
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Menu

MODES = (
    (Practice("quick"), "Scenario questions, with the reasons at once"),
    (Practice("quick", weak=True), "More on what you have missed"),
    (Practice("cards"), "It sounds right. Is it true?"),
    (Practice("block"), "Read real code and predict. The runtime has the answer"),
    (Practice("mock"), "A short one, at the exam's pace, with no feedback until the end"),
    (Practice("review"), "What you missed, and what you are about to forget"),
    (Practice("exam"), "60 questions in 120 minutes, from four of the exam's six scenarios"),
)


class QuizMenuScreen(BaseScreen):
    HELP = """
    Choose a way to practice. Tab moves on to the topic, the track and the length, which apply to all but
    "Will it block?" and the full mock exam. The **exam guide** track leaves out what the guide never
    mentions, such as exit codes.

    With an exam date, the exam guide becomes your track, here and in the story, and reviews come closer
    together as the day nears. A track that you choose here is kept.
    """
    BREADCRUMBS = ("Quiz",)
    CSS_PATH = "quiz.tcss"
    AUTO_FOCUS = "#modes"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "start(0)", "start", key_display=f"1-{len(MODES)}", tooltip="Start a way to practice"),
        *(Binding(str(n + 1), f"start({n})", show=False) for n in range(1, len(MODES))),
        keys.OPEN.bind("topic", "topic", "Choose a chapter, a domain, a scenario, a task or a trap"),
        keys.PROGRESS.bind("progress", "progress", "See your progress"),
    ]

    def __init__(self, practice: Practice | None = None, student: str = "") -> None:
        """`practice` starts at once. Its file, seed and topic also hold for whatever is chosen next."""
        super().__init__()
        self._first = practice
        self._student = student
        self._given = practice or Practice()
        self._track_asked_for = bool(self._given.topic.track or self._given.both_tracks)
        self._track = self._given.topic.track or ""

    def compose_body(self) -> ComposeResult:
        with Vertical(id="menu"):
            modes = Menu(id="modes", classes="box")
            modes.border_title = "Practice"
            yield modes
            with Grid(id="settings", classes="box") as settings:
                settings.border_title = "On what"
                yield Label("Topic")
                topics, given = self._topics(), replace(self._given.topic, track=None)
                if all(topic != given for _, topic in topics):
                    topics.append((plain("The topic that you asked for"), given))
                yield Select(topics, value=given, allow_blank=False, compact=True, id="topic")
                yield Label("Track")
                tracks = [
                    ("Both", ""),
                    ("Exam guide only", "exam guide"),
                    ("In practice only", "in practice"),
                ]
                yield Select(tracks, value=self._track, allow_blank=False, compact=True, id="track")
                yield Label("Length")
                lengths = [("Usual", 0), *((f"{n} questions", n) for n in (5, 10, 20, 40))]
                yield Select(lengths, allow_blank=False, compact=True, id="length")
                yield Label("Exam date")
                day = str(exam_date(self.app.store) or "")
                yield Input(day, placeholder="optional, YYYY-MM-DD", max_length=20, compact=True, id="exam")

    def _topics(self) -> list[tuple[Content, Topic]]:
        if self._given.own:
            return [(plain(f"The {count(len(self._given.own), 'question')} of your file"), Topic())]
        course = self.app.course
        titles = {chapter.number: f": {chapter.title}" for chapter in course.chapters}
        numbers = sorted({trap.chapter for trap in course.traps.values()})
        return [
            (plain("Everything"), Topic()),
            *((plain(f"Chapter {n}{titles.get(n, '')}"), Topic(chapters=(n,))) for n in numbers),
            *(
                (plain(f"Domain {each.title}"), Topic(domains=(n,)))
                for n, each in course.tasks.domains.items()
            ),
            *((plain(each.title), Topic(scenarios=(n,))) for n, each in course.tasks.scenarios.items()),
            *((plain(f"Task {course.tasks.title(task)}"), Topic(tasks=(task,))) for task in course.tasks),
            *((plain(f"Rule: {trap.rule}"), Topic(traps=(trap.id,))) for trap in course.traps.values()),
        ]

    def on_mount(self) -> None:
        if self._first:
            start(self.app, self._first, self._student)

    def on_screen_resume(self) -> None:
        course, store = self.app.course, self.app.store
        if not (self._track_asked_for or self._given.own or self._given.seed is not None):
            self._track = self.query_one("#track", Select).value = default_track(store) or ""
        stats = LearnerStats(store.answers(), course.traps)
        weak, due = stats.weak_spots, due_today(course, store, stats)
        unfinished = filter(None, (MockExam.resume(store, mode) for mode in MOCKS))
        notes = {
            "Weak spots": count(len(weak), "trap") if weak else "",
            **{TITLES[mock.mode]: f"unfinished: {mock.summary}" for mock in unfinished},
            "Review": f"{due} due" if due else "",
        }
        modes = self.query_one("#modes", OptionList)
        highlighted = modes.highlighted or 0
        modes.set_options(
            Content.assemble(
                f" {n} ",
                (mode.title, "bold"),
                ("  " + notes.get(mode.title, ""), "$text-accent"),
                (f"\n   {summary}", "$text-muted"),
            )
            for n, (mode, summary) in enumerate(MODES, 1)
        )
        modes.highlighted = highlighted
        seed = "" if self._given.seed is None else f"seed {self._given.seed}"
        self.status = "NOT SAVING" if store.problem else seed

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_start(event.option_index)

    def on_select_changed(self, event: Select.Changed) -> None:
        track = event.select.selection
        if event.select.id == "track" and isinstance(track, str) and track != self._track:
            self._track, self._track_asked_for = track, True
            choose_track(self.app.store, track)

    def action_start(self, index: int) -> None:
        if not self.is_active:
            return
        self.query_one("#modes", OptionList).highlighted = index
        topic, track, length = (
            self.query_one(f"#{id}", Select).selection for id in ("topic", "track", "length")
        )
        mode = MODES[index][0]
        practice = replace(
            mode,
            topic=replace(topic or Topic(), track=track if track and self._track_asked_for else None),
            both_tracks=self._track_asked_for and not track,
            count=length or None,
            seed=None if mode.needs_history else self._given.seed,
            own=self._given.own,
            source=self._given.source,
        )
        start(self.app, replace(mode, seed=practice.seed) if mode.mode == "exam" else practice)

    def on_input_submitted(self) -> None:
        self.query_one("#modes").focus()

    def on_input_blurred(self, event: Input.Blurred) -> None:
        kept = str(exam_date(self.app.store) or "")
        if event.value.strip() != kept:
            try:
                set_exam_date(self.app.store, event.value)
                self._track_asked_for = False
                if default_track(self.app.store):
                    self.notify("The story and the quizzes now follow the exam guide. Track changes that.")
            except InputError as error:
                self.notify(str(error), severity="error", markup=False)
            event.input.value = str(exam_date(self.app.store) or "")
            self.on_screen_resume()

    def action_topic(self) -> None:
        self.query_one("#topic", Select).action_show_overlay()

    def action_progress(self) -> None:
        self.app.visit("progress")
