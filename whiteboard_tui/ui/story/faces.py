"""The characters: each has a color, a portrait, and a one-line face for small screens."""

from typing import NamedTuple

from whiteboard_tui.course.story.talk import DialogueLine, Mood, Speaker


class Character(NamedTuple):
    color: str
    portrait: str
    face: str


CHARACTERS: dict[Speaker, Character] = {
    "Blob": Character("$blob", " ╭───╮ \n╭╯{e} {e}╰╮\n╰──{m}──╯", "({e}{m}{e})"),
    "Ada": Character("$ada", "╭─(@)─╮\n├({e}·{e})┤\n╰──{m}──╯", "@{e}{m}{e})"),
    "Kai": Character("$kai", "╭/////╮\n│ {e} {e} │\n╰──{m}──╯", "[{e}{m}{e}]"),
    "Customer": Character("$customer", "╭─────╮\n│ {e} {e} │\n╰──{m}──╯", "<{e}{m}{e}>"),
    "Narrator": Character("$text-muted", "", ""),
}

_EYES_AND_MOUTH: dict[Mood, tuple[str, str]] = {
    "calm": ("•", "‿"),
    "happy": ("^", "‿"),
    "worried": ("•", "~"),
    "shocked": ("O", "□"),
}


def face(line: DialogueLine, portrait: bool) -> str:
    character = CHARACTERS[line.speaker]
    eye, mouth = _EYES_AND_MOUTH[line.mood]
    return (character.portrait if portrait else character.face).format(e=eye, m=mouth)
