"""The lobby: choose a lesson, let phones join, and begin. It owns the classroom."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.lesson.handout import save_handouts
from whiteboard_tui.classroom.lesson.lesson import Lesson, group_round
from whiteboard_tui.classroom.lesson.plan import read_plan
from whiteboard_tui.classroom.lesson.timing import Schedule, whole
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.server.network import DEFAULT_PORT, LOOPBACK, Address, listen
from whiteboard_tui.course.course import Course
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.present.join import JoinInfo, choose_network
from whiteboard_tui.ui.present.notices import notify_on_error, notify_saved
from whiteboard_tui.ui.present.projector_screen import ProjectorScreen
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Menu

TIMER_CHECK_SECONDS = 0.1


class LobbyScreen(BaseScreen):
    BREADCRUMBS = ("Present",)
    CSS_PATH = "present.tcss"
    HELP = (
        "Choose a lesson and press enter. For phones, press `n`, choose the room's network, and scan the "
        "code with one phone: its name appears here.\n\n"
        "If it does not, check that both are on the same Wi-Fi, and allow Python through the firewall. "
        "Guest networks often keep devices apart; a phone's hotspot avoids that."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.NETWORK.bind("network", "network", "Choose who can reach the class"),
        keys.EXPORT.bind("export", "handout", "Save this lesson's handout and answer key"),
        Binding("right,space,pagedown,f5,shift+f5", "begin", show=False, priority=True),
    ]

    def __init__(
        self,
        lesson: Lesson | None = None,
        *,
        phones: bool = False,
        host: str | None = None,
        port: int | None = None,
        timer: int | None = None,
        theme: str | None = None,
    ) -> None:
        super().__init__()
        course = self.app.course
        offered = [lesson] if lesson else _ready_lessons(course)
        self._lessons = [each.timed(timer) for each in offered]
        self._schedules = [Schedule(each, course) for each in self._lessons]
        self._theme = theme
        self._placed = host is not None or port is not None
        port = DEFAULT_PORT if port is None else port
        self._listener = listen(host or LOOPBACK, port) if phones or self._placed else None
        self.classroom = Classroom(course, port)
        self.app.unsaved.writes[self.classroom] = self.classroom.last_write
        self._unfinished: Presentation | None = None
        self._menu = Menu(classes="box")
        self._menu.border_title = "Begin"

    def compose_body(self) -> ComposeResult:
        yield JoinInfo(self.classroom, self._menu)
        yield Static(id="summary")
        yield Static(inline("Your notes, in a second terminal: `whiteboard present notes`"), classes="muted")

    def on_mount(self) -> None:
        self.app.theme = self._theme or self.app.theme
        if self._listener:
            self.classroom.serve(self._listener, remember=self._placed)
        if self.classroom.room.began:
            with notify_on_error(self):
                self._unfinished = Presentation(self.classroom.room, self.app.course)
        self._list()
        # The lobby stays mounted under the projector, so this runs wherever the teacher is.
        self.set_interval(TIMER_CHECK_SECONDS, lambda: self.classroom.room.check_timer())
        if len(self._lessons) == 1:
            self._go_to_given(self._lessons[0])

    async def on_unmount(self) -> None:
        await self.classroom.close()
        if not self.classroom.last_write():
            self.app.unsaved.writes.pop(self.classroom, None)

    def _go_to_given(self, lesson: Lesson) -> None:
        """Start at once, unless phones need to join or the same lesson was left unfinished."""
        if self._unfinished and self._unfinished.lesson.title == lesson.title:
            return
        self._menu.highlighted = self._menu.option_count - 1
        if not self._listener:
            if self._schedules[0].notices:
                self.notify(_length(self._schedules[0]), severity="warning", timeout=15, markup=False)
            self.call_next(self.action_begin)

    def _list(self) -> None:
        rows = [
            _row(f"{each.lesson.slot or whole(each.minutes):g} min", each.lesson.title)
            for each in self._schedules
        ]
        if self._unfinished:
            rows.insert(0, _row("Resume", self._unfinished.lesson.title))
        self._menu.set_options(rows)
        self._menu.highlighted = 0

    @property
    def _highlighted(self) -> Lesson | Presentation:
        choices: list[Lesson | Presentation] = [self._unfinished] if self._unfinished else []
        choices += self._lessons
        return choices[self._menu.highlighted or 0]

    def on_option_list_option_highlighted(self) -> None:
        choice = self._highlighted
        if isinstance(choice, Presentation):
            votes = sum(ballot.final.voters for ballot in choice.room.ballots.values())
            summary = f"Continue from “{choice.part.title}”. Votes kept: {votes}."
            if (before := choice.room.listening) and before.host:
                summary += f" Phones reconnect at {Address(before.host, before.port).url}."
        else:
            schedule = self._schedules[self._lessons.index(choice)]
            summary = f"{_length(schedule)} {choice.summary}".strip()
        self.query_one("#summary", Static).update(plain(summary))

    async def on_option_list_option_selected(self) -> None:
        await self.action_begin()

    async def action_begin(self) -> None:
        choice = self._highlighted
        if isinstance(choice, Presentation):
            with notify_on_error(self):
                await self.classroom.listen_as_before()
        if self.is_active:
            presentation = choice if isinstance(choice, Presentation) else self.classroom.begin(choice)
            self._unfinished = presentation
            self.app.push_screen(ProjectorScreen(self.classroom, presentation), lambda _: self._list())

    def action_network(self) -> None:
        choose_network(self, self.classroom)

    def action_export(self) -> None:
        choice = self._highlighted
        with notify_on_error(self):
            lesson = choice.lesson if isinstance(choice, Presentation) else choice
            notify_saved(self, save_handouts(lesson, self.app.course, Path.cwd()))
            if warning := lesson.how_to_repeat:
                self.notify(warning.replace("`", ""), severity="warning", timeout=30, markup=False)


def _ready_lessons(course: Course) -> list[Lesson]:
    return [*(read_plan(path, course) for path in course.plans.values()), group_round(course)]


def _length(schedule: Schedule) -> str:
    if schedule.notices:
        details = "For what does not fit, run: whiteboard present outline PLAN."
        return f"Needs about {whole(schedule.minutes)} min. {details}"
    return f"About {whole(schedule.minutes)} min."


def _row(label: str, title: str) -> Content:
    return plain(f"{label:>7}  ", "bold") + plain(title)
