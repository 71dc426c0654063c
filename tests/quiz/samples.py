"""Questions for tests: one made to order, and any that the model accepts."""

from hypothesis import strategies as st

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz.question import Option, Question

# Whatever means something to a spreadsheet, to GIFT, to HTML, to Anki or to Textual.
AWKWARD = [
    *"=+-@'\",;\t\n\\~#{}:%<>&|` aB1é😀",
    "\r\n",
    "\n\n",
    "//",
    "::",
    "[html]",
    "[b]",
    "####",
    "\\n",
    "%50%",
]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8).map("".join).filter(str.strip)

claims = texts.map(lambda text: Claim(set={"matcher": text}, expect={"refunded": 0, "ran": ("a", text)}))


def question(id="q", correct=(0,), options=("right", "wrong", "worse", "worst"), **fields):
    listed = [
        Option(text=text, correct=n in correct, why=f"Because of {text}.") for n, text in enumerate(options)
    ]
    return Question(**{"id": id, "stem": f"What about {id}?", "options": listed} | fields)


@st.composite
def questions(draw):
    wordings = draw(st.lists(texts, min_size=2, max_size=9, unique_by=lambda text: "".join(text.split())))
    correct = draw(st.sets(st.integers(0, len(wordings) - 1), min_size=1, max_size=len(wordings) - 1))
    return Question(
        id=draw(texts),
        stem=draw(texts),
        code=draw(st.just("") | texts),
        options=[
            Option(text=text, correct=n in correct, why=draw(st.just("") | texts))
            for n, text in enumerate(wordings)
        ],
        chapter=draw(st.none() | st.integers(1, 11)),
        task=draw(st.sampled_from([None, "1.4", "1.5"])),
        track=draw(st.sampled_from([None, "exam guide", "in practice"])),
        traps=draw(st.lists(st.sampled_from(["crash-blocks", "nonzero-blocks", "my own topic"]), max_size=2)),
        claim=draw(st.none() | claims),
        also=draw(st.lists(claims, max_size=2)),
    )


banks = st.lists(questions(), min_size=1, max_size=3, unique_by=lambda each: each.id)


def marked(asked):
    """A question as its stem and its options, with a star before each right one."""
    return [asked.stem, *("*" * option.correct + option.text for option in asked.options)]
