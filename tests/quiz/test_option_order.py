import pytest

from tests.bundled import COURSE
from tests.quiz.samples import question
from whiteboard_tui.cli import plain_text

pytestmark = pytest.mark.quick


def orders(text):
    asked = question(options=("red", "tan", "blue", text))
    return {asked.shuffled(seed).options for seed in range(20)}


@pytest.mark.parametrize(
    "text",
    [
        *("Both A and B", "A & C", "a and b", "(a) or (b)", "A, B and C", "Neither A nor B.", "A only"),
        *("A and B, but not C", "Both A and B are correct", "Same as B, but with a timeout", "Option C"),
        *("1 and 3", "1, 2 and 3", "Options 1 and 2 only", "I and III", "Both", "The first two"),
        *(
            "None of the above",
            "ALL OF THE ABOVE.",
            "All the above",
            "None of these",
            "All of the above are true",
        ),
    ],
)
def test_an_option_that_names_others_fixes_the_order(text):
    assert len(orders(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        *("A hook", "A hook and a rule", "Both a hook and a rule", "Either a hook or a prompt", "A", "None"),
        *(
            "Plan B",
            "A/B testing",
            "C and C++",
            "C++",
            "Vitamins A and C",
            "Answer a question",
            "I only log it",
        ),
        *("2", "1.2", "1,2", "1 + 2", "Only 2", "Exit 1 and 2", "Between 1 and 3", "200 and 404"),
        *("All calls above $500", "All of the above-limit refunds", "None of these hooks run", "Any above 5"),
    ],
)
def test_an_ordinary_option_is_shuffled(text):
    assert len(orders(text)) > 1


def test_the_whole_bank_is_shuffled():
    assert [asked.id for asked in COURSE.questions if asked.keeps_order] == []


def test_a_numbered_list_shows_the_letters_that_an_option_names():
    assert "  2. (B) tan" in plain_text.question(question(options=("red", "tan", "A and B")), 1, 1)
    assert "  2. tan" in plain_text.question(question(options=("red", "tan", "1 and 2")), 1, 1)
