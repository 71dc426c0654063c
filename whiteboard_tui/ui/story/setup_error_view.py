"""Shows the error in a step's setup, and lets the story continue."""

from textual.app import ComposeResult
from textual.widgets import Static

from whiteboard_tui.course.story.listing import listing
from whiteboard_tui.course.story.steps import CalculateStep, CodeStep, FixStep, Step
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.course.story.walkthrough import Walkthrough
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import plain


def setup_error(step: Step, templates: Templates) -> str:
    try:
        for claim in step.claims:
            claim.to_setup(templates)
        if isinstance(step, CodeStep):
            listing(step, templates)
        elif isinstance(step, CalculateStep):
            step.table({})
        elif isinstance(step, FixStep):
            step.controls(templates).values()
    except InputError as error:
        return str(error)
    return ""


class SetupErrorView(StepView[Step]):
    def __init__(self, walkthrough: Walkthrough, error: str) -> None:
        super().__init__(walkthrough)
        self._error = error

    def compose_task(self) -> ComposeResult:
        heading = plain("This step cannot run. Press j for the next scene.\n", "bold $text-warning")
        yield Static(heading + plain(self._error))

    def closing_talk(self) -> Talk:
        return ()
