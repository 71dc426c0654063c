"""The line above a step, which says where we are, and the line below, which says what to do."""

from textual.content import Content
from textual.widget import Widget

from whiteboard_tui.course.story.steps import CalculateStep, ChatStep, ChooseStep, FixStep
from whiteboard_tui.course.story.walkthrough import Walkthrough
from whiteboard_tui.ui.story.comparison import Comparison
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.chat_line import ChatLine
from whiteboard_tui.ui.widgets.one_line import OneLine
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.track import track_label


class SceneHeading(OneLine):
    DEFAULT_CSS = "SceneHeading { height: 1; }"

    def __init__(self, walkthrough: Walkthrough) -> None:
        super().__init__()
        self.walkthrough = walkthrough

    def render(self) -> Content:
        scene, done = self.walkthrough.scene, self.walkthrough.place.step + 1
        left = plain(f"{scene.title} ", "bold")
        dots = plain("●" * done, "$text-primary") + plain("○" * (len(scene.steps) - done), "$text-muted")
        right = Content.assemble(" ", track_label(scene.track), "  ", dots)
        return left + plain("─" * (self.size.width - left.cell_length - right.cell_length), "$line") + right


class NextActionHint(Widget):
    """Clicking it does what it says."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    NextActionHint { height: 1; color: $text-muted; text-align: right; }
    NextActionHint.-highlighted { color: $text-warning; text-style: bold reverse; }
    """

    def __init__(self, walkthrough: Walkthrough) -> None:
        super().__init__()
        self.walkthrough = walkthrough

    def highlight(self) -> None:
        self.add_class("-highlighted")

    def clear_highlight(self) -> None:
        self.remove_class("-highlighted")
        self.refresh()

    def render(self) -> Content:
        step = self.walkthrough.step
        if any(each.display and not each.done for each in self.screen.query(Comparison)):
            return inline("Still running… Wait for the result, or `space` skips it")
        if self.walkthrough.attempt.settled:
            other = "Try another, or press" if isinstance(step, ChooseStep) else "Press"
            return inline(f"{other} `space` to continue ▸")
        if isinstance(step, ChatStep):
            if isinstance(self.screen.focused, ChatLine):
                return inline("`enter` sends, `↓` suggests a message, `esc` then `a` skips")
            return inline("Press `t` to type, or `a` to skip")
        if isinstance(step, CalculateStep):
            return inline("`↑` `↓` pick, `←` `→` change, `a` shows an answer")
        if isinstance(step, FixStep):
            several = any(len(controls.toggles) > 1 for controls in self.screen.query(Controls))
            pick = "`↑` `↓` pick, " if several else ""
            return inline(f"{pick}`←` `→` change, `enter` for more, `h` hints, `a` shows a fix")
        return inline("Press a number to answer, or `a` to see the answer")

    async def on_click(self) -> None:
        await self.run_action("screen.next")
