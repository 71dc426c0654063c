"""Runs a setup and shows its progress on the panels that the screen asks for."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from textual import getters, work
from textual.message import Message
from textual.timer import Timer

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.run import Run
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import InputError, RunError, WhiteboardError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.scenario import outcome_from
from whiteboard_tui.scenarios.support.setup import SupportSetup, typed_in
from whiteboard_tui.scenarios.support.typed import continues
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.run_panels.approval import ApprovalDialog
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.panel_group import DEFAULT_PANELS, PanelGroup

HELD_KEY_SECONDS = 0.15
FIRST_FRAME_SECONDS = 0.35
"""Most runs have finished by then, and drawing their first events would delay the verdict."""
FRAME_SECONDS = 0.08
FRAME_SECONDS_PER_CUSTOMER = 0.002


class RunDisplay(PanelGroup):
    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    @dataclass
    class Finished(Message):
        run_display: "RunDisplay"
        outcome: BaseOutcome

    @dataclass
    class Failed(Message):
        error: WhiteboardError

    @dataclass
    class Spent(Message):
        """A live run has cost this much more."""

        usd: float
        model: str

    def __init__(
        self,
        panels: Sequence[str] = DEFAULT_PANELS,
        *,
        sidebar: Controls | None = None,
        suggest_fix: bool = False,
    ) -> None:
        super().__init__(panels, sidebar=sidebar)
        self.verdict.suggest_fix = suggest_fix
        self.outcome: BaseOutcome | None = None
        """The finished outcome on screen; None while a run is in flight."""
        self.running = False
        self._last: BaseOutcome | None = None
        self._earlier: BaseOutcome | None = None
        """The typed conversation that the current run replays before its new message."""
        self._run: Run[Setup] | None = None
        self._frame: Timer | None = None
        self._asked_at = 0.0
        self._title_on_show = ""
        self._words: asyncio.Future[str] | None = None

    def run(self, setup: Setup, again: bool = False) -> None:
        """Replace the current run. `again` reruns a setup even if its result is cached."""
        key_held = self.running and monotonic() - self._asked_at < HELD_KEY_SECONDS
        self._asked_at = monotonic()
        earlier = self.outcome or self._earlier
        self._prepare(setup)
        self._earlier = earlier if earlier and _continues(earlier.setup, setup) else None
        self._run = None if key_held else self.app.engine.run(setup, again)
        if self._run and self._run.done and not self._run.failed_or_canceled:
            self._finish(outcome_from(setup, self._run.trace))
        else:
            self.running = True
            self.show(outcome_from(setup, self._already_seen(setup)))
            self._follow(setup, again)

    def _already_seen(self, setup: Setup) -> events.Trace:
        """A typed conversation stays on screen while it is replayed."""
        if self._earlier is None:
            return [events.Said(who=json_names.USER, text=text) for text in typed_in(setup)[:1]]
        kept = (event for event in self._earlier.trace if not isinstance(event, events.Ended))
        new = typed_in(setup)[len(typed_in(self._earlier.setup)) :]
        return (*kept, *(events.Said(who=json_names.USER, text=text) for text in new))

    def rendered(self, render: Callable[[], Setup]) -> Setup | None:
        """The setup or, when its files have a mistake, None, with the mistake on screen."""
        try:
            return render()
        except InputError as error:
            self.refuse(error)
            return None

    def run_rendered(self, render: Callable[[], Setup], again: bool = False) -> None:
        if setup := self.rendered(render):
            self.run(setup, again)

    def refuse(self, error: InputError) -> None:
        """Show `error` in place of the last run and its code."""
        self._stop()
        self.code.show_files(())
        self.show(None)
        self.show_failure(error)
        self.post_message(self.Failed(error))

    def preview(self, setup: Setup) -> None:
        """Show the code of `setup` and run nothing."""
        self._prepare(setup)
        self.show(None)

    def present(self, outcome: BaseOutcome) -> None:
        """Show a run that has already finished."""
        self._prepare(outcome.setup)
        self._finish(outcome)

    @property
    def listening(self) -> bool:
        return self._words is not None and not self._words.done()

    def say(self, words: str) -> None:
        """The customer's next words, while the run is `listening`. None at all end the conversation."""
        if self._words is not None and self.listening:
            self._words.set_result(words)

    def _prepare(self, setup: Setup) -> None:
        self._stop()
        self.code.show_files(setup.files, compare=setup.title == self._title_on_show)
        self._title_on_show = setup.title
        self.set_setup(setup)

    def cancel(self) -> None:
        if self.running:
            self._draw_frame()
            self._stop()
            self.verdict.show_canceled()
            self.panels["crowd"].caption("canceled")

    def on_unmount(self) -> None:
        self._stop()

    async def ask_person(self, event: events.Event) -> bool | str:
        """The answer to an event that the run waits on. The dialog opens only over this screen."""
        if not isinstance(event, events.ApprovalRequested):
            self._words = asyncio.get_running_loop().create_future()
            return await self._words
        while not (self.is_attached and self.screen.is_active):
            await asyncio.sleep(FRAME_SECONDS)
        dialog = ApprovalDialog(event)
        try:
            return bool(await self.app.push_screen_wait(dialog))
        except asyncio.CancelledError:
            dialog.answer(None)
            raise

    def _stop(self) -> None:
        self.workers.cancel_node(self)
        if self._run is not None:
            self._run.cancel()
        if self._frame is not None:
            self._frame.stop()
        self._run = self._frame = self._words = self.outcome = None
        self.running = False

    @work(exclusive=True, description="run")
    async def _follow(self, setup: Setup, again: bool) -> None:
        if self._run is None:
            # A key is held down: start no runtime until it is released.
            await asyncio.sleep(HELD_KEY_SECONDS)
        try:
            run = await self._stream(self._run or self.app.engine.run(setup, again))
            # Another display may share the run and cancel it.
            while run.failed_or_canceled:
                run = await self._stream(self.app.engine.run(setup))
        except RunError as error:
            self._draw_frame()
            self._run, self.running = None, False
            self.show_failure(error)
            self.post_message(self.Failed(error))
        else:
            self.query_ancestor(BaseScreen).paint_once()
            self._finish(outcome_from(setup, run.trace))

    async def _stream(self, run: Run[Setup]) -> Run[Setup]:
        self._run = run
        pause = max(FRAME_SECONDS, FRAME_SECONDS_PER_CUSTOMER * len(run.setup.conversations))
        charged, first_frame = 0.0, self._asked_at + FIRST_FRAME_SECONDS
        answered = self._earlier.all(events.ApprovalAnswered) if self._earlier else []
        async for event in run.events():
            if run.setup.live and isinstance(event, events.Ended | events.Listening):
                so_far = outcome_from(run.setup, run.trace)
                self.post_message(self.Spent(so_far.cost_usd - charged, so_far.model))
                charged = so_far.cost_usd
            if run.waits_for_person(event) and answered:
                run.send(answered.pop(0).approved)
            elif run.waits_for_person(event):
                self._draw_frame()
                run.send(await self.ask_person(event))
            elif self._frame is None and not run.done:
                self._frame = self.set_timer(max(pause, first_frame - monotonic()), self._draw_frame)
        return run

    def _draw_frame(self) -> None:
        self._frame = None
        if self._run is None or (self._earlier and len(self._run.trace) <= len(self._earlier.trace)):
            return
        if not (outcome := outcome_from(self._run.setup, self._run.trace)).finished:
            self.show(outcome)

    def _finish(self, outcome: BaseOutcome) -> None:
        last, self._last, self.outcome, self._run = self._last, outcome, outcome, None
        self.running = False
        if last is None or last.setup.key != outcome.setup.key:
            self.verdict.previous = last if last and _comparable(last.setup, outcome.setup) else None
        self.show(outcome)
        self.post_message(self.Finished(self, outcome))


def _comparable(one: Setup, other: Setup) -> bool:
    return (one.title, len(one.conversations), typed_in(one)) == (
        other.title,
        len(other.conversations),
        typed_in(other),
    )


def _continues(earlier: Setup, now: Setup) -> bool:
    return isinstance(earlier, SupportSetup) and isinstance(now, SupportSetup) and continues(earlier, now)
