"""The whiteboard beside the projector's slide."""

from collections.abc import Sequence

from whiteboard_tui.claims.claim import renderable
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.course.story.steps import CodeStep, PageStep
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui.widgets.run_panels.whiteboard import BESIDE_COLUMNS, BESIDE_ROWS, TitledWhiteboard


class SlideBoard(TitledWhiteboard):
    """It starts no run: the slides report theirs to `record`."""

    def __init__(self, presentation: Presentation) -> None:
        super().__init__()
        self._presentation = presentation
        self._finished: dict[str, BaseOutcome] = {}

    def record(self, outcomes: Sequence[BaseOutcome]) -> None:
        self._finished = {outcome.setup.key: outcome for outcome in outcomes}
        self.update()

    def update(self) -> None:
        _, _, slide, _, board = self._presentation.entry
        width, height = self.app.size
        code = isinstance(slide, slides.ExcerptSlide) and isinstance(slide.step, CodeStep)
        # A lab's artifact or table is a page with no file, and its lines do not wrap.
        page = slide.step if isinstance(slide, slides.ExcerptSlide) else None
        artifact = isinstance(page, PageStep) and not page.file
        wide = code or artifact or isinstance(slide, slides.DrawingSlide)
        self.display = board is not None and width >= BESIDE_COLUMNS and height >= BESIDE_ROWS and not wide
        if board is None:
            self.draw_diagram(None)
            return
        setups = renderable(board.claims, self._presentation.course.templates)
        self.draw_diagram(board.diagram, [self._finished.get(s.key) for s in setups], until=board.line)
