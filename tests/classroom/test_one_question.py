"""The projector, the phone, the report and the paper agree about a question."""

import csv
import io

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from tests.classroom.helpers import cast, make_lesson, make_poll
from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.archive import read_room
from whiteboard_tui.classroom.jump_targets import jump_targets
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.handout import handout
from whiteboard_tui.classroom.lesson.plan import find_plan
from whiteboard_tui.classroom.notes import notes
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.report import ClassReport
from whiteboard_tui.classroom.room import RequestRefused, Room
from whiteboard_tui.classroom.server import phone
from whiteboard_tui.cli.main import main
from whiteboard_tui.cli.quiz import command
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.story.steps import question_of
from whiteboard_tui.marked_text import spans
from whiteboard_tui.ui.present import poll_layouts
from whiteboard_tui.ui.present.report_slide import results
from whiteboard_tui.ui.text import inline

pytestmark = pytest.mark.quick

STARS = "Is 2**3**2 like f(*args, **kwargs, **more)?"


def votes_in(presentation):
    return [entry for entry in presentation.deck if isinstance(entry.slide, slides.VoteSlide)]


def to_the_next_vote(presentation):
    while not isinstance(presentation.slide, slides.VoteSlide):
        presentation.next()
    return presentation.room.current


def seen(room):
    return phone.view(room, next(iter(room.students.values())), COURSE.traps)


def drawn(lines):
    return "\n".join(line.plain for line in lines)


def test_only_bundled_text_has_bold_and_all_text_has_code():
    assert spans("**a** `**b**`", emphasis=True) == [("bold", "a"), ("text", " "), ("code", "**b**")]
    assert spans("**a** `b`", emphasis=False) == [("text", "**a** "), ("code", "b")]
    story = [question_of(step) for scene in COURSE.scenes.values() for step in scene.steps]
    assert all(question.emphasis for question in story if question)
    assert (
        Question(id="q", stem="**a**", options=make_lesson().parts[0].questions[0].options)
        .as_bundled()
        .emphasis
    )


def test_a_teachers_stars_survive_on_the_projector_the_notes_the_report_and_the_paper(room):
    options = [{"text": f"{STARS} {n}", "correct": n == 0, "why": f"{STARS} {n}"} for n in range(2)]
    lesson = make_lesson(1, stem=STARS, options=options, traps=())
    presentation = Presentation.begin(room, lesson, COURSE)
    ballot = to_the_next_vote(presentation)
    cast(room, 1)
    assert sum(STARS in inline(note.text, note.emphasis).plain for note in notes(presentation)) == 3
    presentation.show_answer()
    assert drawn(next(poll_layouts.answered(ballot, 100))).count(STARS) == 5
    assert STARS in poll_layouts.answer_in_brief(ballot).plain
    assert drawn(results(ClassReport(room, COURSE), 200)).count(STARS) == 4
    assert handout(lesson, COURSE, key=True).count(STARS) == 5


def test_every_missed_question_leaves_something_on_the_phone(room):
    polls = [
        make_poll("trap"),
        make_poll("scene", traps=()).model_copy(update={"point": "The point."}),
        make_poll("own", traps=(), stem="Mine?"),
        make_poll("topic", traps=("loops",), stem="Loops?"),
    ]
    for poll in polls:
        room.ask(poll)
        cast(room, 0)
        room.reveal()
    room.record(events.Finished())
    rule = COURSE.traps.rule("nonzero-blocks")
    assert seen(room)["review"] == [rule, "The point.", "Mine? It runs", "Loops? It runs"]


def test_the_phone_and_the_report_give_the_same_rules_for_a_whole_plan(room):
    presentation = Presentation.begin(room, find_plan("20", COURSE), COURSE)
    while presentation.upcoming:
        if isinstance(presentation.slide, slides.VoteSlide):
            poll = room.current.poll
            cast(room, tuple(sorted((n + 1) % len(poll.options) for n in poll.key)))
        presentation.next()
    report = ClassReport(room, COURSE)
    assert set(seen(room)["review"]) == {line.takeaway.text for line in report.to_reteach}
    closing = drawn(results(report, 80))
    assert ("True rules to review" in closing, "✗" in closing) == (True, False)


def test_after_a_jump_every_number_is_the_handouts_and_a_skipped_question_is_not_scored(room):
    presentation = Presentation.begin(room, find_plan("20", COURSE), COURSE)
    order = [entry.slide.poll.id for entry in votes_in(presentation)]
    skipped = to_the_next_vote(presentation)
    cast(room, (skipped.poll.key[0] + 1) % len(skipped.poll.options))
    jump_targets(presentation)[2].go()
    ballot = to_the_next_vote(presentation)
    cast(room, ballot.poll.key)
    number = order.index(ballot.poll.id) + 1
    assert seen(room)["question"]["number"] == number > 2
    assert presentation.progress == f"question {number} of {len(order)}"
    presentation.show_answer()
    report = ClassReport(read_room(room.log.path), COURSE)
    assert [row[0] for row in csv.reader(io.StringIO(report.questions_csv()))][1:] == [str(number)]
    assert ("100% right" in report.headline, report.to_reteach) == (True, [])
    assert "not counted: question 1 (1 vote)" in report.text()
    presentation.visit("exit-code-one")
    assert to_the_next_vote(presentation).number == len(order) + 1
    presentation.jump(votes_in(presentation)[0])
    assert (room.current, skipped.skipped) == (skipped, False)


@pytest.mark.parametrize("plan", COURSE.plans)
def test_the_sandbox_opens_on_the_setup_that_the_question_asks_about(plan):
    presentation = Presentation.begin(Room(), find_plan(plan, COURSE), COURSE)
    for entry in votes_in(presentation):
        presentation.jump(entry)
        poll, part = entry.slide.poll, presentation.part
        settling = [slides.claims_of(e.slide) for e in presentation.deck if slides.poll_of(e.slide) == poll]
        if runs := [claim for claims in settling for claim in claims]:
            assert presentation.setup == runs[-1]
        elif part.scene:
            assert presentation.setup in (None, *COURSE.scenes[part.scene].claims)
        else:
            assert presentation.setup == next(q.claim for q in part.questions if q.id == poll.id)
        presentation.show_answer()


def test_a_vote_counts_only_in_its_own_round_and_sending_it_twice_is_not_a_refusal(room):
    room.ask(make_poll())
    student, first = room.join(), room.ticket(room.current)
    room.vote(student, 1, (0,), first)
    room.vote_again()
    with pytest.raises(RequestRefused, match="closed"):
        room.vote(student, 1, (2,), first)
    room.reveal()
    room.vote(student, 1, (0,), first)
    assert [each.phones for each in room.current.rounds] == [{0: (0,)}, {}]


def test_a_vote_that_timed_out_stays_closed_through_a_restart_until_the_teacher_reopens_it(room, clock):
    Presentation.begin(room, make_lesson(timer=30), COURSE).next()
    clock.now = 30
    room.check_timer()
    again = read_room(room.log.path)
    assert not again.voting
    presentation = Presentation(again, COURSE)
    for move in (presentation.resume, presentation.back, presentation.next):
        move()
        assert not again.voting
    presentation.vote_again()
    assert again.voting
    again.close()


@pytest.fixture
def host(monkeypatch):
    def host(*options):
        lessons = []
        monkeypatch.setattr(command, "launch", lambda *_, lesson, **__: lessons.append(lesson))
        CliRunner().invoke(main, ["quiz", "--host", *map(str, options)], catch_exceptions=False)
        return lessons[0]

    return host


def test_a_hosted_file_has_the_same_order_and_letters_every_time_and_in_a_plan(host, tmp_path):
    rows = "".join(f"Q{n},w,x,y,z,A\n" for n in range(9))
    (path := tmp_path / "mine.csv").write_text("question,A,B,C,D,correct\n" + rows)
    (plan := tmp_path / "plan.toml").write_text('title = "T"\n[[part]]\nfile = "mine.csv"')
    lesson = host("--file", path)
    assert (lesson, lesson.how_to_repeat) == (host("--file", path), "")
    assert lesson.parts[0].questions == find_plan(str(plan), COURSE).parts[0].questions


@pytest.mark.parametrize("topic", [(), ("--chapter", 4)])
def test_the_key_of_a_random_round_says_how_to_get_that_round_again(host, topic):
    lesson = host(*topic)
    assert f"--seed {lesson.seed}" in handout(lesson, COURSE, key=True)
    assert host(*topic, "--seed", lesson.seed).parts == lesson.parts
