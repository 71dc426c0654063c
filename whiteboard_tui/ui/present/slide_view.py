"""The part of the projector that shows the slide."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Markdown, Static

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.report import ClassReport
from whiteboard_tui.course.story import steps
from whiteboard_tui.course.story.talk import DialogueLine, Talk
from whiteboard_tui.ui.present import poll_layouts
from whiteboard_tui.ui.present.drawing_slide import drawing_widgets
from whiteboard_tui.ui.present.poll_layouts import Layouts, spaced
from whiteboard_tui.ui.present.report_slide import results
from whiteboard_tui.ui.story.comparison import Comparison
from whiteboard_tui.ui.story.dialogue import DialogueView
from whiteboard_tui.ui.story.faces import face
from whiteboard_tui.ui.story.text_steps import CodeListing, RuleList
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import ReflowText, wrapped
from whiteboard_tui.ui.widgets.run_panels.panel_group import DEFAULT_PANELS
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

COUNT_ROWS = 4


class SlideView(VerticalScroll, can_focus=False):
    ALLOW_MAXIMIZE = False

    def __init__(self, presentation: Presentation) -> None:
        super().__init__()
        self._presentation = presentation
        self._drawn: slides.Slide | None = None
        self._fitted: ReflowText | None = None

    def show(self) -> None:
        """Draw the current slide. For another panel of the same run, only the panel is replaced."""
        before, now = self._drawn, self._presentation.slide
        if (
            isinstance(before, slides.RunSlide)
            and isinstance(now, slides.RunSlide)
            and _same_run(before, now)
        ):
            self._drawn = now
            self.call_after_refresh(self._bring_forward)
        else:
            self._drawn = None
            self.refresh(recompose=True)

    def show_count(self, voted: int) -> None:
        """In large digits, if the question leaves room for them."""
        for count in self.query("#count"):
            spare = self.size.height - (self._fitted.size.height if self._fitted else 0)
            count.display = voted > 0 and spare >= COUNT_ROWS
            for digits in count.query(Digits):
                if digits.value != str(voted):
                    digits.update(str(voted))

    def redraw(self) -> None:
        if self._fitted:
            self._fitted.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def run_display(self) -> RunDisplay | None:
        """None until a slide with a run has been drawn."""
        # `query_one` caches what it finds, which would keep the widget alive after its slide.
        return next(self.query(RunDisplay).results(RunDisplay), None)

    @property
    def unread(self) -> Widget | None:
        """The first widget that has more content to scroll to, if any."""
        return next((box for box in self._boxes() if box.scroll_target_y < box.max_scroll_y), None)

    def rewind(self) -> bool:
        """Scroll back to the start, and say whether that moved anything."""
        scrolled = [box for box in self._boxes() if box.scroll_target_y]
        for box in scrolled:
            box.scroll_to(y=0, animate=False, immediate=True)
        return bool(scrolled)

    def zoom(self) -> None:
        """Maximize the current panel, with the others as tabs, or restore the layout."""
        if self.screen.maximized:
            self.screen.minimize()
            self._bring_forward()
        elif isinstance(slide := self._drawn, slides.RunSlide) and (run_display := self.run_display):
            run_display.set_panels(DEFAULT_PANELS)
            run_display.reveal("crowd" if slide.claim.customers > 1 else slide.panel)
            self.screen.maximize(run_display, container=False)

    def _boxes(self) -> list[Widget]:
        if self._drawn is None:
            return []
        run_displays = (run_display for run_display in self.query(RunDisplay) if not run_display.running)
        panels = (
            panel
            for run_display in run_displays
            for panel in run_display.panels.values()
            if not panel.auto_scroll
        )
        return [self, *(panel for panel in panels if panel.display)]

    def compose(self) -> ComposeResult:
        slide = self._drawn = self._presentation.slide
        self._fitted = None
        self.scroll_to(y=0, animate=False, immediate=True)
        self.set_class(
            isinstance(slide, slides.TitleSlide | slides.RecapSlide | slides.DiscussionSlide), "-centered"
        )
        self.set_class(isinstance(slide, slides.RunSlide), "-with-run")
        self.set_class(isinstance(slide, slides.DrawingSlide), "-with-drawing")
        if isinstance(slide, slides.DrawingSlide):
            yield from drawing_widgets(slide)
            return
        if not isinstance(slide, slides.RunSlide | slides.ExcerptSlide):
            self._fitted = ReflowText(self._first_that_fits(self._layouts(slide)))
            yield self._fitted
            if isinstance(slide, slides.VoteSlide):
                yield Horizontal(Digits(), Static("voted"), id="count")
            return
        if slide.poll:
            yield Static(poll_layouts.answer_in_brief(self._presentation.room.ballots[slide.poll.id]))
        if isinstance(slide, slides.ExcerptSlide):
            yield self._excerpt(slide)
        else:
            yield Static(id="caption")
            run_display = RunDisplay(_panels(slide))
            # A clicker scrolls down from the top. Only the code panel opens at its key lines.
            for panel in run_display.panels.values():
                panel.auto_scroll = panel is run_display.code
            yield run_display
            run_display.call_later(
                run_display.run_rendered, partial(slide.claim.to_setup, self._presentation.course.templates)
            )
            self.call_after_refresh(self._bring_forward)

    def _excerpt(self, slide: slides.ExcerptSlide) -> Widget:
        course = self._presentation.course
        match slide.step:
            case steps.PageStep():
                return Markdown(slide.step.markdown, open_links=False)
            case steps.CodeStep():
                return CodeListing(slide.step, course.templates)
            case steps.RulesStep():
                return RuleList(slide.step.texts(course.traps))
        comparison = Comparison(slide.step, course.templates)
        comparison.call_later(comparison.start)
        return comparison

    def _bring_forward(self) -> None:
        if isinstance(slide := self._drawn, slides.RunSlide):
            for caption in self.query("#caption").results(Static):
                caption.update(inline(slide.caption, emphasis=not slide.poll or slide.poll.emphasis))
                caption.display = bool(slide.caption)
            for run_display in self.query(RunDisplay):
                run_display.set_panels(_panels(slide))
            self.call_after_refresh(self.rewind)

    def _first_that_fits(
        self, layouts: Callable[[int], Iterable[list[Content]]]
    ) -> Callable[[int], list[Content]]:
        def draw(width: int) -> list[Content]:
            lines: list[Content] = []
            for lines in layouts(width):
                if len(lines) <= self.size.height:
                    break
            return lines

        return draw

    def _layouts(self, slide: slides.Slide) -> Callable[[int], Iterable[list[Content]]]:
        room = self._presentation.room
        match slide:
            case slides.TitleSlide():
                return lambda width: [spaced(_blob(), _card(slide.above, slide.text, width, emphasis=False))]
            case slides.RecapSlide():
                return lambda width: [_card("Background", slide.text, width, emphasis=False)]
            case slides.DiscussionSlide():
                return lambda width: [_card(slide.heading, slide.text, width)]
            case slides.DialogueSlide():
                return lambda width: _dialogue(slide.talk, width)
            case slides.VoteSlide():
                return lambda width: poll_layouts.voting(room.ballots[slide.poll.id], slide.talk, width)
            case slides.HistogramSlide():
                return lambda width: poll_layouts.counted(room.ballots[slide.poll.id], width)
            case slides.AnswerSlide():
                return lambda width: poll_layouts.answered(room.ballots[slide.poll.id], width)
        return lambda width: [results(ClassReport(room, self._presentation.course), width)]


def _same_run(one: slides.RunSlide, other: slides.RunSlide) -> bool:
    return (one.claim, one.poll) == (other.claim, other.poll)


def _panels(slide: slides.RunSlide) -> tuple[str, ...]:
    return (slide.panel, "verdict") if slide.verdict else (slide.panel,)


def _blob() -> list[Content]:
    rows = face(DialogueLine(speaker="Blob", mood="happy", words=""), portrait=True).splitlines()
    return [plain(row.strip(), "$blob") for row in rows]


def _card(above: str, text: str, width: int, emphasis: bool = True) -> list[Content]:
    width = min(width, 64)
    rule = plain("━" * 12, "$text-primary")
    return spaced(
        wrapped(plain(above, "$text-primary"), width),
        [rule],
        wrapped(inline(text, emphasis).stylize("bold"), width),
    )


def _dialogue(talk: Talk, width: int) -> Layouts:
    """The newest line is bold. The oldest lines are dropped when space runs out."""
    for start in range(len(talk)):
        earlier, newest = (_portraits(part, width) for part in (talk[start:-1], talk[-1:]))
        yield spaced(earlier, (line.stylize("bold") for line in newest))


def _portraits(talk: Talk, width: int) -> list[Content]:
    dialogue = DialogueView()
    dialogue.say(talk, portraits=True)
    return dialogue.lines(width)
