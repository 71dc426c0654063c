from tests.bundled import COURSE
from whiteboard_tui.content import validate
from whiteboard_tui.diagram.cells import as_text, paint
from whiteboard_tui.diagram.layout import SIDE_BOARD, lay_out
from whiteboard_tui.diagram.light import UNLIT
from whiteboard_tui.diagram.model import Diagram

BUNDLED = {
    f"{chapter.number}/{name}": diagram
    for chapter in COURSE.chapters
    for name, diagram in chapter.drawings.by_name.items()
}


def make(*nodes, **fields):
    boxes = [{"id": node, "label": node} if isinstance(node, str) else node for node in nodes]
    return validate(Diagram, {"title": "Title", "alt": "In words.", "node": boxes} | fields, "here")


def text(diagram, lighting=UNLIT, size=SIDE_BOARD, **progress):
    return as_text(paint(lay_out(diagram, *size, lighting), **progress))
