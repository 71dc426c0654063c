"""A video call's chat, pasted by the teacher. The layouts are imitations, not captures from the apps."""

from collections import Counter

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from tests.classroom.helpers import cast, make_poll
from whiteboard_tui.classroom.archive import read_room
from whiteboard_tui.classroom.chat import count as chat
from whiteboard_tui.classroom.chat.answers import read_answer
from whiteboard_tui.classroom.chat.count import MAX_CHARACTERS, count_chat
from whiteboard_tui.classroom.chat.prompt import for_chat
from whiteboard_tui.classroom.poll import Ballot, Poll, PollOption, letters
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

LAYOUTS = {
    "zoom saved": "10:01:02 From {name} to Everyone:\n\t{text}",
    "zoom dated": "2026-03-04 10:01:02 From {name} to Everyone:\r\n\t{text}\r\n",
    "zoom one line": "10:01:02 From {name} to Everyone : {text}",
    "zoom old": "10:01:02\t From  {name} : {text}",
    "zoom direct": "10:01:02 From {name} to Tess(Direct Message):\n\t{text}",
    "zoom copied": "From {name} to Everyone 10:01 AM\n{text}",
    "zoom copied new": "{name} to Everyone (10:01)\n{text}",
    "zoom no time": "From {name} to Everyone: {text}",
    "zoom recording": "00:12:33\t{name}:\t{text}",
    "teams": "[10:01 AM] {name}\n{text}\nlike 1",
    "teams dated": "[3/4/2026 10:01\u202fAM] {name}: {text}",
    "teams new": "{text} by {name}\n{name}\nYesterday 10:01 AM\n\n{text}",
    "teams one line": "{name} 10:01 AM\n{text}",
    "meet": "{name}\n10:01\n{text}",
    "meet joined": "{name}10:01\u202fAM\n{text}",
    "meet saved": "00:00:12.345,00:00:15.345\n{name}: {text}\n",
    "slack": "{name}\n  10:01 AM\n{text} (edited)\n:+1:\n2\n",
    "slack bracketed": "{name}  [10:01 AM]\n{text}\n3 replies",
    "plain": "{name}: {text}",
}
NAMES = ["Ana Ruiz", "Okafor, Ben (Guest)", "李明", "Zoë O'Neil", "Al", "Tom B", "dee.k", "Ana Ruiz Soto"]
SMALL_TALK = [
    "hello all",
    "can you hear me?",
    "a good question",
    "+1",
    "I am back",
    "thanks :D",
    "back at 10:30",
]
FORMS = ["{}", "{}.", "I think it's {}", "actually {}!", "Answer: {}", "{} because it exits 1", "({}) 👍"]


def written(layout, messages):
    return "\n".join(LAYOUTS[layout].format(name=name, text=text) for name, text in messages)


def counted(text, ballot=None):
    found = count_chat(text, ballot or Ballot(make_poll(), 1))
    return {reply.name: letters(reply.choice) for reply in found.counted.values()}


def poll_of(*texts):
    return Poll(id="q", stem="?", options=[PollOption(text=t, correct=n == 0) for n, t in enumerate(texts)])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_person_counts_once_and_their_last_answer_wins(layout):
    said = [("Ana Ruiz", "a"), ("Ben", "hi all"), ("Cy", "3"), ("Ana Ruiz", "no wait, B"), ("Cy", "thanks")]
    assert counted(written(layout, said)) == {"Ana Ruiz": "B", "Cy": "C"}


def test_further_messages_under_one_name_are_that_persons():
    text = "Ana\n10:01\nhello\n10:02\nA\n[10:03 AM]\nB\nBen\n10:04\nC\nhmm\nD"
    assert counted(text) == {"Ana": "B", "Ben": "D"}


def test_a_reaction_or_a_quotation_is_not_an_answer():
    said = [("Ana", 'Reacted to "B" with 👍'), ("Ben", 'Replying to "B"\n\nC'), ("Cy", "D")]
    assert counted(written("zoom saved", said)) == {"Ben": "C", "Cy": "D"}


@pytest.mark.parametrize("text", ["A and C", "c, a", "AC", "a+c", "1 3", "1 & 3", "13", "I'd say A/C"])
def test_several_options_are_read_as_people_type_them(text):
    assert read_answer(text, make_poll(right=(0, 1))) == (0, 2)


@pytest.mark.parametrize("text", ["A or B", "not A", "is B a trick?", "bad", ":D", "+1", "I", "10", "plan B"])
def test_a_line_with_other_words_is_never_guessed_at(text):
    assert read_answer(text, make_poll()) is None


@pytest.mark.parametrize(
    ("options", "text", "choice"),
    [
        (("True", "False"), "false!", (1,)),
        (("True", "False"), "T", (0,)),
        (("True", "False"), "I think true", (0,)),
        (("It blocks", "It runs"), "B. It runs", (1,)),
        (("It blocks", "It runs"), "B, not A", (1,)),
        (("2", "0", "1"), "2", (0,)),
        (("b", "a"), "a", (0,)),
        (tuple("stuvwxyzq"), "I", (8,)),
    ],
)
def test_an_option_may_be_named_by_its_own_words(options, text, choice):
    assert read_answer(text, poll_of(*options)) == choice


def test_what_is_left_out_has_its_reason():
    said = [("Ana", "A"), ("Ana", "B"), ("Ana", "E"), ("Ben", "A and B"), ("Cy", "lunch?"), ("You", "C")]
    found = count_chat("D\n" + written("meet", said), Ballot(make_poll(), 1))
    assert [(reply.text, reason) for reply, reason in found.left_out] == [
        ("D", chat.NO_NAME),
        ("A", chat.REPLACED),
        ("E", "not 1 of A to D"),
        ("A and B", "not 1 of A to D"),
        ("lunch?", chat.NO_ANSWER),
        ("C", chat.OWN),
    ]
    assert list(found.votes.values()) == [(1,)]


@pytest.mark.parametrize("layout", ["zoom saved", "teams", "meet", "slack", "plain"])
def test_a_whole_chat_counts_only_the_replies_to_this_question(layout):
    first, second, third = (Ballot(make_poll(), number) for number in (1, 2, 3))
    said = [("Tess", for_chat(first)), ("Ana", "A"), ("Ben", "A"), ("Tess", for_chat(second)), ("Ana", "C")]
    found = [counted(written(layout, said), ballot) for ballot in (first, second, third)]
    assert found == [{"Ana": "A", "Ben": "A"}, {"Ana": "C"}, {}]


def test_the_chat_the_phones_and_a_tally_add_up_and_are_saved_without_names(room):
    room.ask(make_poll())
    cast(room, 1)
    for text in ("Ana Ruiz: A\nBen: B", "ana ruiz: C", "ana ruiz: C"):
        room.count_chat(count_chat(text, room.current).votes)
    room.type_tally({(1,): 3})
    assert room.current.final.choices == {(1,): 5, (2,): 1}
    room.vote_again()
    room.count_chat(count_chat("Ana Ruiz: B", room.current).votes)
    assert (room.current.first.right, room.current.final.choices) == (5, {(1,): 6})
    again = read_room(room.log.path)
    again.close()
    assert again.ballots == room.ballots
    room.close()
    assert b"ruiz" not in room.log.path.read_bytes().lower()


def test_a_paste_over_the_limit_is_refused_with_the_remedy():
    assert counted("Ana: B\n".ljust(MAX_CHARACTERS, "x")) == {"Ana": "B"}
    with pytest.raises(InputError, match=r"100,000 characters.*in parts"):
        counted("x" * (MAX_CHARACTERS + 1))
    with pytest.raises(InputError, match="10,000 lines"):
        counted("x\n" * 10_001)


answers = st.tuples(st.integers(0, 3), st.sampled_from(FORMS), st.sampled_from(["ABCD", "abcd", "1234"]))
chats = st.lists(st.tuples(st.sampled_from(NAMES), answers | st.sampled_from(SMALL_TALK)), max_size=30)


@seed(1)
@given(st.sampled_from(list(LAYOUTS)), chats, st.integers(0, 30))
def test_any_chat_pasted_in_overlapping_parts_gives_each_persons_last_answer(layout, said, part):
    last = {name: (what[0],) for name, what in said if isinstance(what, tuple)}
    messages = [(n, what if isinstance(what, str) else what[1].format(what[2][what[0]])) for n, what in said]
    room = Room()
    room.ask(make_poll())
    for pasted in (messages[:part], messages, messages[part:]):
        room.count_chat(count_chat(written(layout, pasted), room.current).votes)
    assert room.current.final.choices == Counter(last.values())


@seed(2)
@given(st.lists(st.text() | st.sampled_from(["\n", ": ", "10:01", "From ", " to Everyone", "B"])))
def test_any_text_at_all_gives_only_valid_votes(pieces):
    ballot = Ballot(make_poll(), 1)
    assert all(map(ballot.poll.accepts, count_chat("".join(pieces), ballot).votes.values()))
