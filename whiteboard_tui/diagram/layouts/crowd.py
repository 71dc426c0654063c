"""A face for every customer of a run, with the slips marked."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from whiteboard_tui.diagram.figure import Figure, Rect, Text
from whiteboard_tui.diagram.layouts.card import Card, cards
from whiteboard_tui.diagram.light import Lighting
from whiteboard_tui.diagram.model import Diagram

TURNS_A_CROWD = 5


class Look(NamedTuple):
    face: str
    small: str
    role: str
    meaning: str = ""


WAITING = Look("(•_•)", "·", "skipped")
LOOKS = {
    "✗": Look("(✗_✗)", "✗", "slip", "got past the rule"),
    "▲": Look("(▲_▲)", "▲", "refused", "wrongly refused"),
    "■": Look("(■_■)", "■", "stopped", "call denied"),
    "●": Look("(•‿•)", "☺", "served", "rule held"),
    "○": Look("(•‿•)", "☺", "served", "rule held"),
}


class Form(NamedTuple):
    across: int
    pitch: int
    line_pitch: int = 1


FORMS = (
    Form(5, 9, 2),
    Form(10, 6, 2),
    Form(10, 5, 2),
    Form(10, 6),
    Form(10, 5),
    Form(20, 2),
    Form(25, 2),
    Form(50, 1),
)


def figures(diagram: Diagram, lighting: Lighting, width: int, height: int) -> Iterator[Figure]:
    crowds = cards(diagram, lighting, detailed=False).values()
    for form in FORMS:
        figure, y = Figure(), 0
        wide = min(form.across * form.pitch + 4, width)
        if wide < max(form.across * form.pitch + 2, *(len(crowd.label) + 6 for crowd in crowds)):
            continue
        for number, crowd in enumerate(crowds):
            y += _draw(figure, replace(crowd, turn=(number + 1) * TURNS_A_CROWD), form, y, wide)
            y += form.pitch > 2
        _legend(figure, lighting, form, y, wide)
        yield figure


def _draw(figure: Figure, crowd: Card, form: Form, y: int, width: int) -> int:
    statuses = crowd.light.statuses if crowd.light else ()
    count = len(statuses) or crowd.node.faces
    rect = Rect(0, y, width, (max(count, 1) - 1) // form.across * form.line_pitch + 3)
    crowd.frame(figure, rect)
    crowd.write(figure, 2, y, f" {crowd.label} ", "label")
    crowd.sign(figure, rect)
    large = form.pitch > 2
    left = (width - (form.across - 1) * form.pitch - (5 if large else 1)) // 2
    for index in range(count):
        row, column = divmod(index, form.across)
        look = LOOKS.get(statuses[index]) if statuses else None
        waiting = Text(
            x=left + column * form.pitch,
            y=y + 1 + row * form.line_pitch,
            words=WAITING.face if large else WAITING.small,
            role=WAITING.role,
            line=crowd.node.line,
            turn=crowd.turn - TURNS_A_CROWD + 1 + index * TURNS_A_CROWD // count,
            until_lit=look is not None,
        )
        figure.texts.append(waiting)
        if look:
            words = look.face if large else look.small
            figure.texts.append(replace(waiting, words=words, role=look.role, observed=True, until_lit=False))
    return rect.height


def _legend(figure: Figure, lighting: Lighting, form: Form, y: int, width: int) -> None:
    seen = {status for light in lighting.nodes if light for status in light.statuses}
    x = 1
    for look in dict.fromkeys(look for sign, look in LOOKS.items() if sign in seen):
        face = look.face if form.pitch > 2 else look.small
        if x + len(face) + 1 + len(look.meaning) > width:
            x, y = 1, y + 1
        figure.texts.append(Text(x=x, y=y, words=face, role=look.role, observed=True, turn=1))
        x += len(face) + 1
        figure.texts.append(Text(x=x, y=y, words=look.meaning, role="detail", observed=True, turn=1))
        x += len(look.meaning) + 3
