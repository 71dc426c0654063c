"""What stands between a GIFT question's braces."""

import re
from typing import Any

from whiteboard_tui.course.quiz.formats.gift_text import read_text
from whiteboard_tui.errors import InputError

WITH_MEDIA = "a question with a picture or other media"

_WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d*)?)%")

Options = list[dict[str, Any]]


class Unsupported(Exception):
    """A valid question of a kind that is not answered by choosing. Its message names the kind."""


def read_options(source: str, text_format: str) -> tuple[Options, str]:
    """The options, and a remark if they are scored differently here than in Moodle."""
    answers, _, general = (part.strip() for part in source.partition("####"))
    if not answers:
        raise Unsupported("an essay question")
    if answers.startswith("#"):
        raise Unsupported("a numerical question")
    if "~" in answers:
        options, remark = _choices(answers, text_format)
    elif answers.partition("#")[0].strip().upper() in ("T", "TRUE", "F", "FALSE"):
        options, remark = _true_or_false(answers, text_format), ""
    else:
        raise Unsupported("a matching question" if "->" in answers else "a short-answer question")
    if not (right := next((option for option in options if option["correct"]), None)):
        raise InputError("no option is correct. Start the right one with = in place of ~.")
    right["why"] = f"{right['why']}\n{read_text(general, text_format)[0].text}".strip()
    return options, remark


def _true_or_false(answers: str, text_format: str) -> Options:
    key, if_wrong, if_right = [*answers.split("#", 2), "", ""][:3]
    truth = key.upper().startswith("T")
    return [
        {
            "text": str(value),
            "correct": value == truth,
            "why": read_text(if_right if value == truth else if_wrong, text_format)[0].text,
        }
        for value in (True, False)
    ]


def _choices(answers: str, text_format: str) -> tuple[Options, str]:
    options, weights = [], []
    for answer in _split(answers):
        weight = _WEIGHT.match(answer, 1)
        weights.append(float(weight[1].replace(",", ".")) if weight else 100 * (answer[0] == "="))
        text, _, why = answer[weight.end() if weight else 1 :].partition("#")
        page = read_text(text, text_format)[0]
        if page.has_media:
            raise Unsupported(WITH_MEDIA)
        if not page.text:
            raise InputError(
                "an option has no text. Write \\=, \\~ and \\# for those characters in the text."
            )
        options.append({"text": page.text, "why": read_text(why, text_format)[0].text})
    full = [weight >= 100 for weight in weights]
    credited = [weight > 0 for weight in weights]
    remark = ""
    if sum(full) > 1:
        remark = "several options earn full credit. Moodle accepts any one; here, all must be picked."
    elif any(full) and full != credited:
        remark = "an option with partial credit counts as wrong, since another earns full credit."
    right = full if any(full) else credited
    return [option | {"correct": each} for option, each in zip(options, right, strict=True)], remark


def _split(answers: str) -> list[str]:
    """Each answer with its mark. An = in `x = 1` is often left unescaped, and must not start an answer."""
    if answers[0] not in "=~":
        raise InputError("there is text before the first answer. Start each answer with = or ~.")
    lines = [line.strip() for line in answers.split("\n")]
    if sum(line.startswith(("=", "~")) for line in lines) > 1 and not re.search(r"\S[ \t]+~", answers):
        found = re.split(r"\n(?=[=~])", "\n".join(lines))
        if any(answer.startswith("=") or _WEIGHT.match(answer, 1) for answer in found):
            return found
    found = re.findall(r"[=~][^=~]*", answers)
    if answers.count("=") > 1 and re.search(r"\S=|=\s", answers):
        raise InputError(
            "it is unclear which = marks a right answer. Write \\= for an equals sign in the text."
        )
    return found
