"""Steps that are only read: a page, the chapter's rules, and code beside plain English."""

from collections.abc import Iterable
from functools import cached_property

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Markdown

from whiteboard_tui.course.story.listing import listing
from whiteboard_tui.course.story.steps import CodeStep, PageStep, RulesStep
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.highlight import folded, highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, padded

ARROW = "← "


class RuleList(ReflowText):
    """The true rules of some traps."""

    def __init__(self, rules: Iterable[str]) -> None:
        super().__init__(self._lines)
        self._rules = list(rules)

    def _lines(self, width: int) -> Lines:
        yield plain("Rules to remember", "bold $text-primary")
        for text in self._rules:
            yield BLANK
            yield from hanging(plain("✓ ", "bold $text-success"), inline(text), width)


class CodeListing(ReflowText):
    """Each line's meaning is beside it or, when that is too tight, beneath it."""

    DEFAULT_CSS = "CodeListing { padding: 1; background: $surface; }"

    def __init__(self, step: CodeStep, templates: Templates) -> None:
        super().__init__(self._lines)
        self._listing = [
            (code, inline(line.plain).stylize_before("italic"))
            for excerpt in listing(step, templates)
            for line, code in zip(
                excerpt.lines,
                highlighted(excerpt.code, excerpt.language).split(allow_blank=True),
                strict=False,
            )
        ]

    def _lines(self, width: int) -> Lines:
        def room(meaning: Content) -> int:
            return width - meaning.cell_length - len(ARROW)

        beside = [
            (code, meaning) for code, meaning in self._listing if meaning and code.cell_length < room(meaning)
        ]
        column = max((code.cell_length + 2 for code, _ in beside), default=0)
        for code, meaning in self._listing:
            if meaning and code.cell_length < room(meaning):
                yield padded(code, min(column, room(meaning))) + plain(ARROW, "$text-primary") + meaning
                continue
            yield from folded(code, width)
            if meaning:
                indent = " " * (len(code.plain) - len(code.plain.lstrip()))
                yield from hanging(plain(f"{indent}  ↳ ", "$text-primary"), meaning, width)


class PageView(StepView[PageStep]):
    def compose_task(self) -> ComposeResult:
        yield Markdown(self.step.markdown, open_links=False)


class RulesView(StepView[RulesStep]):
    def compose_task(self) -> ComposeResult:
        yield RuleList(self.step.texts(self.app.course.traps))


class CodeView(StepView[CodeStep]):
    @cached_property
    def columns(self) -> int:
        """The length of the longest line of code."""
        return max(len(line.code) for line in listing(self.step, self.app.course.templates))

    def compose_task(self) -> ComposeResult:
        yield CodeListing(self.step, self.app.course.templates)

    def rows_needed(self) -> int:
        excerpts = listing(self.step, self.app.course.templates)
        return super().rows_needed() + sum(not line.plain for each in excerpts for line in each.lines)
