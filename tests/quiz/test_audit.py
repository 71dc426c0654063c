import shutil
import subprocess
import sys

import pytest

from tests.bundled import COURSE, copy_content
from tests.quiz.samples import question
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz import audit, blind
from whiteboard_tui.course.quiz.question import Card, Option

pytestmark = pytest.mark.quick

SOUND = {"chapter": 4, "task": "1.5", "track": "in practice", "traps": ["crash-blocks"], "kind": "concept"}


def faults(*questions):
    return [
        problem
        for problem in audit.problems_in(questions, [], COURSE.traps, COURSE.tasks)
        if problem.startswith("question")
    ]


def with_reason(why):
    return question(**SOUND).model_copy(
        update={"options": (Option(text="x", correct=True, why=why), *question().options[1:])}
    )


def test_the_bundled_bank_keeps_every_rule():
    assert audit.problems(COURSE) == []
    assert len(list(audit.claims(COURSE))) >= sum(q.kind == "behaviour" for q in COURSE.questions) > 0


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"kind": "behaviour"}, "needs a claim"),
        ({"kind": "behaviour", "claim": Claim(by="script", expect={"refunded": 0})}, "scripted outcome"),
        ({"kind": "design"}, "`fix`"),
        ({"task": None}, "`task` is missing"),
        ({"task": "9.9"}, "task 9.9"),
        ({"chapter": 40}, "no chapter 40"),
        ({"traps": ["made-up"]}, "no trap 'made-up'"),
        ({"options": ("yes", "no")}, "four options"),
    ],
)
def test_a_faulty_question_is_named(change, fault):
    assert faults(question(**SOUND)) == []
    [found] = faults(question(**SOUND | change))
    assert fault in found


@pytest.mark.parametrize(
    "why", ["Unlike option B.", "See (c).", "The first option is better.", "All of the above."]
)
def test_a_reason_may_not_name_a_letter_or_position(why):
    assert "letter or a position" in faults(with_reason(why))[0]


@pytest.mark.parametrize(
    "why", ["The first call runs.", "It would answer a question.", "It calls exit(a).", "Exit 2."]
)
def test_ordinary_reasons_pass(why):
    assert faults(with_reason(why)) == []


def test_a_reworded_copy_is_a_near_duplicate():
    stem = "A shell hook guards deploys in CI and exits 1 when the branch is wrong. What happens next?"
    first = question("first", stem=stem, **SOUND)
    copy = question("copy", stem=stem.replace("wrong", "stale"), options=("right", "p", "q", "r"), **SOUND)
    other = question("other", stem="A callback raises during an outage. Is the refund paid?", **SOUND)
    assert faults(first, copy, other) == ["question copy: a near-duplicate of first; rewrite or remove one"]


GIVEAWAYS = {
    "longest option": ("a much longer option", "bb", "cc", "dd"),
    "shortest option": ("a", "bb", "cc", "dd"),
    "names a hook or gate": ("PreToolUse", "bb", "cc", "dd"),
    "has no absolute word": ("often", "always", "never", "only"),
    "shares most words with the stem": ("what about", "bb", "cc", "dd"),
}


@pytest.mark.parametrize("strategy", blind.STRATEGIES)
@pytest.mark.parametrize(
    ("keys", "holds"), [((0, 0, 0, 0), False), ((1, 1, 2, 3), False), ((0, 1, 2, 3), True)]
)
def test_a_blind_strategy_may_neither_win_nor_lose(strategy, keys, holds):
    pool = [question(f"q{n}", (key,), GIVEAWAYS[strategy]) for n, key in enumerate(keys)]
    [metric] = [f for f in audit.metrics_of(pool, [], COURSE.traps) if f.name == f"blind, {strategy}"]
    assert (metric.value, metric.holds) == (keys.count(0) / 4, holds)


@pytest.mark.parametrize(
    ("true", "false", "caught"),
    [
        ("It may run.", "It runs.", "hedges"),
        ("It runs.", "It always runs.", "absolute word"),
        ("It does not run.", "It runs.", "negative"),
    ],
)
def test_a_card_may_not_be_told_by_its_wording(true, false, caught):
    cards = [
        Card(id=text, trap="crash-blocks", statement=text, true=text == true, why="w").as_question()
        for text in (true, false)
    ]
    [failed] = [
        f
        for f in audit.metrics_of([], cards, COURSE.traps)
        if f.name.startswith("blind cards") and not f.holds
    ]
    assert caught in failed.name


def test_further_claims_are_verified_too():
    assert len(list(audit.claims(COURSE))) == sum(
        bool(q.claim) + len(q.also) for q in (*COURSE.bank, *COURSE.cards)
    )


def test_a_tie_earns_its_share():
    assert blind.odds("names a hook or gate", question(options=("a hook", "a gate", "x", "y"))) == 0.5
    assert blind.odds("names a hook or gate", question()) == 0.25


def test_ties_cannot_hide_a_giveaway():
    pool = [question(f"q{n}", options=GIVEAWAYS["names a hook or gate"]) for n in range(20)]
    pool += [question(f"tie{n}") for n in range(200)]
    assert [f.holds for f in audit.metrics_of(pool, [], COURSE.traps) if "hook or gate" in f.name] == [
        True,
        False,
    ]


def test_counts_shares_and_gaps_are_reported():
    card = Card(id="c", trap="crash-blocks", statement="s", true=True, why="w").as_question()
    found = "\n".join(
        audit.problems_in(
            [question(**SOUND | {"kind": "design", "fix": "hook"})], [card], COURSE.traps, COURSE.tasks
        )
    )
    for expected in (
        "questions: 1 ",
        "on the exam guide: 0.0%",
        "multiple response: 0.0%",
        "not a hook: 0.0%",
        "cards that are true: 100.0%",
        "trap crash-blocks: 1 question(s)",
        "trap nonzero-blocks: it has no card",
        "task 5.2",
    ):
        assert expected in found


def test_the_documented_module_prints_the_figures_and_exits_1_on_a_problem(tmp_path):
    shutil.copytree(COURSE.root / "whiteboard_tui", copy_content(tmp_path) / "whiteboard_tui")

    def run():
        command = [sys.executable, "-m", "whiteboard_tui.quiz.audit"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    sound = run()
    assert (sound.returncode, sound.stderr) == (0, "")
    assert sound.stdout.startswith(f"questions: {len(COURSE.questions)} ")
    with (tmp_path / "quizzes" / "tasks.toml").open("a") as tasks:
        tasks.write('"9.9" = "New"\n')
    faulty = run()
    assert faulty.returncode == 1
    assert faulty.stdout.endswith("task 9.9: it has no question\n1 problem(s)\n")


def test_a_kind_may_be_spelled_the_american_way():
    assert question(kind="behavior") == question(kind="behaviour")
