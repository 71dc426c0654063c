"""A question on the projector: while the room votes, once it is counted, and once it is answered.

Each view yields its layouts from largest to smallest, and the first that fits is drawn.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from textual.content import Content

from whiteboard_tui.classroom.poll import CARD_OPENING, Ballot, Poll, VoteCount, letters
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.ui.story.dialogue import DialogueView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.highlight import folded, highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, hanging, wrapped

Layouts = Iterator[list[Content]]

INDENT = Content("    ")
BAR_COLUMNS = 48


def voting(ballot: Ballot, talk: Talk, width: int) -> Layouts:
    question, options = _question(ballot.poll, width), _options(ballot, width)
    for said in range(len(talk)):
        yield spaced(DialogueView(talk[said:]).lines(width), question, *options)
    yield spaced(question, *options)
    yield spaced(question, _joined(options))


def counted(ballot: Ballot, width: int) -> Layouts:
    options = [[*option, _bar(ballot, n, width)] for n, option in enumerate(_options(ballot, width))]
    yield from _shrinking(ballot.poll, options, width)


def answered(ballot: Ballot, width: int) -> Layouts:
    """When space is short, shows only the right answer and the most common mistake."""
    poll, everything = ballot.poll, range(len(ballot.poll.options))
    mistake = ballot.first.most_common_mistake
    notable = [n for n, option in enumerate(poll.options) if option.correct or option == mistake]
    yield from _shrinking(poll, _explained(ballot, everything, width), width)
    yield from _shrinking(poll, _explained(ballot, notable, width), width)


def answer_in_brief(ballot: Ballot) -> Content:
    poll = ballot.poll
    words = inline(poll.answer, poll.emphasis).stylize("bold")
    answer = plain(f"✓ {letters(poll.key)}  ", "bold $text-success") + words
    statement = inline(f": “{poll.one_line}”", poll.emphasis)
    # "False" alone would mean nothing by the time the run has been read.
    return answer + statement if poll.stem.startswith(CARD_OPENING) else answer


def share_right(ballot: Ballot) -> str:
    first, final = ballot.first, ballot.final
    if not final.voters:
        return ""
    before = f", from {first.right} of {first.voters} before talking" if ballot.voted_again else ""
    return f"{final.right} of {final.voters} right{before}"


def spaced(*blocks: Iterable[Content]) -> list[Content]:
    """The blocks that are not empty, with a blank line between them."""
    return _joined([BLANK, *lines] for block in blocks if (lines := list(block)))[1:]


def _joined(blocks: Iterable[Iterable[Content]]) -> list[Content]:
    return [line for block in blocks for line in block]


def _shrinking(poll: Poll, options: Sequence[list[Content]], width: int) -> Layouts:
    for question in (_question(poll, width), _stem(poll, width), []):
        yield spaced(question, *options)
        yield spaced(question, _joined(options))


def _stem(poll: Poll, width: int) -> list[Content]:
    pick = plain(f" Pick {poll.pick}." if poll.pick > 1 else "", "$text-warning")
    return wrapped((inline(poll.stem, poll.emphasis) + pick).stylize_before("bold"), width)


def _question(poll: Poll, width: int) -> list[Content]:
    code = highlighted(poll.code.strip("\n"), poll.language).split("\n") if poll.code else []
    margin = plain("│ ", "$line")
    return [*_stem(poll, width), *(margin + part for line in code for part in folded(line, width - 2))]


def _options(ballot: Ballot, width: int) -> list[list[Content]]:
    return [list(_option(ballot, position, width)) for position in range(len(ballot.poll.options))]


def _option(ballot: Ballot, position: int, width: int) -> Lines:
    option, letter = ballot.poll.options[position], letters([position])
    text = inline(option.text, ballot.poll.emphasis)
    if not ballot.revealed:
        return hanging(plain(f" {letter} ", "bold reverse $text-primary") + " ", text, width)
    if option.correct:
        return hanging(plain(f"✓ {letter} ", "bold $text-success"), text.stylize("bold"), width)
    return hanging(plain(f"✗ {letter} ", "$text-error"), text, width)


def _explained(ballot: Ballot, positions: Collection[int], width: int) -> list[list[Content]]:
    blocks = []
    for position in positions:
        why = inline(ballot.poll.options[position].why, ballot.poll.emphasis)
        picked = ballot.final.picked(position)
        count = plain(f"{picked} chose this. " if picked else "", "$text-primary")
        beneath = count + why.stylize_before("$text-muted")
        blocks.append(
            [*_option(ballot, position, width), *(hanging(INDENT, beneath, width) if beneath else ())]
        )
    return blocks


def _bar(ballot: Ballot, position: int, width: int) -> Content:
    tally, span = ballot.final, max(4, min(BAR_COLUMNS, width - 28))
    picked = tally.picked(position)
    filled = max(picked > 0, round(span * _share(tally, position)))
    color = "$text-success" if ballot.revealed and position in ballot.poll.key else "$text-primary"
    was = f"  was {_share(ballot.first, position):.0%}" if ballot.voted_again else ""
    return Content.assemble(
        INDENT,
        plain("▇" * filled, color),
        plain("·" * (span - filled), "$line"),
        plain(f" {picked:>3} {_share(tally, position):>4.0%}", "bold"),
        plain(was, "$text-muted"),
    )


def _share(tally: VoteCount, position: int) -> float:
    return tally.picked(position) / max(1, tally.voters)
