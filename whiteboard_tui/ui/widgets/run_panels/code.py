"""The code that ran, with the lines that the last change touched."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from textual.content import Content

from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui.widgets.highlight import folded, highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, heading
from whiteboard_tui.ui.widgets.run_panels.panel import Panel

CHANGED = "▌"


class CodePanel(Panel[BaseOutcome]):
    TITLE = "Code"
    HELP = """
    **The code.** These are the exact files that the runtime is given. A bar in the margin marks what
    your last change touched, and ↪ continues a long line.
    """

    def __init__(self) -> None:
        super().__init__()
        self.files: Sequence[SourceFile] = ()
        self.start_at = ""
        """A fragment of the line that is scrolled to the top, until a change asks for attention."""
        self._changed: dict[str, set[int]] = {}

    def show(self, outcome: BaseOutcome | None) -> None:
        if outcome is not None:
            self.show_files(outcome.setup.files)

    def show_files(self, files: Sequence[SourceFile], compare: bool = True) -> None:
        if files == self.files:
            return
        before = {file.path: file.text for file in self.files} if compare else {}
        self._changed = {f.path: changed_lines(before.get(f.path, ""), f.text) for f in files if before}
        self.files = files
        self.reflow_text.redraw()
        self._scroll_when_laid_out()

    def scroll_to_main_content(self) -> None:
        """To the first there is of: a change, `start_at`, a hook or function, the second file."""
        rows = [line.plain for line in self.reflow_text.lines(self.reflow_text.size.width)]
        changes = [n for n, row in enumerate(rows) if row.startswith(CHANGED) and not _is_preamble(row[1:])]
        functions = [
            n for word in ("async def ", "def ") for n, row in enumerate(rows) if row.startswith(word, 1)
        ]
        files = [n for n, row in enumerate(rows) if row.endswith("─")]
        named = [n for n, row in enumerate(rows) if self.start_at and self.start_at in row]
        top = changes[0] - self.size.height // 2 if changes else next(iter(named + functions + files[1:]), 0)
        self.scroll_to(y=max(top, 0), animate=False)

    def draw_empty(self, width: int) -> Iterable[Content]:
        return self._listing(width) if self.files else super().draw_empty(width)

    def _listing(self, width: int) -> Lines:
        for index, file in enumerate(self.files):
            yield from [BLANK] * (index > 0)
            yield heading(file.path, width)
            for number, line in enumerate(highlighted(file.text, file.language).split("\n")):
                touched = number in self._changed.get(file.path, ())
                margin = Content.styled(CHANGED, "$text-primary") if touched else Content(" ")
                yield from (margin + part for part in folded(line, width - 1))


def changed_lines(before: str, after: str) -> set[int]:
    """The lines of `after` that are new, or that follow a deletion."""
    edits = SequenceMatcher(None, before.splitlines(), after.splitlines(), autojunk=False).get_opcodes()
    return {
        n for kind, _, _, start, end in edits if kind != "equal" for n in range(start, max(end, start + 1))
    }


def _is_preamble(line: str) -> bool:
    return not line.strip() or line.startswith(("import ", "from "))
