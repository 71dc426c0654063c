"""Moodle's Aiken format: a question, its lettered options, and an ANSWER line."""

import re
from string import ascii_uppercase

from whiteboard_tui.course.quiz.formats.answer_key import right_letters
from whiteboard_tui.course.quiz.formats.headings import is_title
from whiteboard_tui.course.quiz.formats.reading import Reading
from whiteboard_tui.errors import InputError

_OPTION = re.compile(r"\s*\(?([A-Za-z])[.)](?![A-Za-z]\.)(\s*)(.*)")
_ANSWER = re.compile(r"\s*(?:correct )?answer\s*:(.*)", re.IGNORECASE)

Line = tuple[int, str]


def has_answer_line(text: str) -> bool:
    keys = (found[1] for line in text.splitlines() if (found := _ANSWER.fullmatch(line)))
    return any(re.match(r"\s*[A-Za-z]\b", key) for key in keys)


def has_options(text: str) -> bool:
    return {"A", "B"} <= {_letter(line) for line in text.splitlines()}


def read_aiken(reading: Reading, text: str) -> None:
    block: list[Line] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if answer := _ANSWER.fullmatch(line):
            _add(reading, block, (number, answer[1].strip()))
            block = []
        elif block or line.strip():
            block.append((number, line.rstrip()))
    if block:
        raise _no_answer(reading, block)


def _letter(line: str) -> str:
    return found[1].upper() if (found := _OPTION.fullmatch(line)) else ""


def _no_answer(reading: Reading, block: list[Line]) -> InputError:
    message = "this question has no ANSWER line. Add one after its options, such as ANSWER: B."
    return reading.error(f"line {block[0][0]}", message)


def _add(reading: Reading, block: list[Line], answer: Line) -> None:
    if len(block) > 2 and not block[1][1] and is_title(block[0][1]) and _letter(block[2][1]) != "A":
        reading.note(f"line {block[0][0]}", "skipped as a heading.")
        block = block[2:]
    # The first line is always the question's, even if it starts "A. Lovelace wrote".
    start = next((n for n, (_, line) in enumerate(block) if n and _letter(line) == "A"), None)
    if start is None:
        message = "this ANSWER needs a question, then options on lines that start with A. and B. Add them."
        raise reading.error(f"line {answer[0]}", message)
    texts = _options(reading, block, start)
    try:
        right = right_letters(answer[1], texts, numbered=True)
    except InputError as error:
        message = f"{answer[1][:80]!r} names no option here. Give a letter from A to {max(texts)}."
        raise reading.error(f"line {answer[0]}", message) from error
    options = [{"text": text, "correct": letter in right} for letter, text in texts.items()]
    reading.add(
        f"line {block[0][0]}", {"stem": "\n".join(line for _, line in block[:start]), "option": options}
    )


def _options(reading: Reading, block: list[Line], start: int) -> dict[str, str]:
    lines: dict[str, list[str]] = {}
    for number, line in block[start:]:
        found, expected = _OPTION.fullmatch(line), ascii_uppercase[len(lines) : len(lines) + 1]
        if found and found[1].upper() == expected:
            lines[expected] = [found[3]]
        elif found and found[2]:
            if found[1].upper() == "A":
                raise _no_answer(reading, block)
            raise reading.error(f"line {number}", f"option {found[1]} is out of order. Letter them A, B, C.")
        elif line:
            lines[max(lines)].append(line.strip())
    return {letter: "\n".join(parts).strip() for letter, parts in lines.items()}
