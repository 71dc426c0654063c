import pytest

from tests.bundled import COURSE
from tests.quiz.exam_bank import BANK
from whiteboard_tui.course.quiz import audit, classifier, exam_audit
from whiteboard_tui.course.quiz.tasks import read_tasks

pytestmark = pytest.mark.quick

FIRST, TWIN = BANK[2:4]


def failing(bank):
    return [metric.name for metric in exam_audit.metrics_of(bank, (), COURSE.tasks) if not metric.holds]


def planted(word, correct):
    """Adds the word to the keys of both twins, or else to an option that is the key of neither."""

    def change(question):
        keys = {0, 1} if question.twin else {0}
        marked = keys if correct else {len(question.options) - 1}
        options = [
            option.model_copy(update={"text": f"{option.text} {word}"}) if n in marked else option
            for n, option in enumerate(question.options)
        ]
        return question.model_copy(update={"options": tuple(options)})

    return [change(question) for question in BANK]


def test_a_fair_bank_keeps_every_rule():
    assert failing(BANK) == []
    assert list(exam_audit.problems_in(BANK, COURSE.tasks)) == []


@pytest.mark.parametrize("correct", [True, False])
def test_the_classifier_catches_a_planted_cue_and_names_it(correct):
    bank = planted("confidence", correct)
    assert {"exam form, word classifier", "whole bank, word classifier"} <= set(failing(bank))
    right, wrong = classifier.cues([question for question in bank if question.pick == 1])
    assert (right if correct else wrong)[0].word == "confidence"


def test_the_classifier_keeps_twins_in_one_fold():
    twins = [question for question in BANK if question.twin and question.pick == 1]
    unlinked = [question.model_copy(update={"twin": None}) for question in twins]
    assert classifier.score(unlinked) < 0.1 < 0.2 < classifier.score(twins)


def test_counts_and_lengths_are_measured():
    few = [q.model_copy(update={"stem": "Short?"}) for q in BANK if q.scenario != 6 and q.pick == 1]
    names = ["questions", "domain 4", "scenario 6", "median words in a stem", "multiple response"]
    assert {f"exam form, {name}" for name in names} <= set(failing(few))
    thin = [question for question in BANK if question.task != "2.5"]
    assert "task 2.5: 0 exam-form question(s); it needs 8" in exam_audit.problems_in(thin, COURSE.tasks)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"twin": None}, "does not name it in return"),
        ({"twin": "nobody"}, "is not another exam-form question"),
        ({"options": FIRST.options}, "the same key"),
        ({"options": BANK[6].options}, "other options"),
        ({"stem": FIRST.stem}, "the same stem"),
        ({"scenario": None}, "`scenario` is missing"),
        ({"chapter": 2}, "has no `chapter`"),
    ],
)
def test_a_faulty_twin_is_named(change, fault):
    assert fault in "\n".join(exam_audit.problems_in([FIRST, TWIN.model_copy(update=change)], COURSE.tasks))


def test_only_twins_may_be_near_duplicates():
    def duplicates(*exam):
        return [
            each for each in audit.problems_in([], [], COURSE.traps, COURSE.tasks, exam) if "near-" in each
        ]

    assert not duplicates(FIRST, TWIN)
    assert duplicates(*(question.model_copy(update={"twin": None}) for question in (FIRST, TWIN)))


def test_the_outline_is_whole_and_format_1_still_loads(tmp_path):
    tasks = COURSE.tasks
    assert (len(tasks), len(tasks.domains), len(tasks.scenarios)) == (30, 5, 6)
    assert sum(tasks.weights.values()) == pytest.approx(100) and tasks.rules.keys() == tasks.keys()
    (tmp_path / "tasks.toml").write_text('format = 1\n[tasks]\n"1.5" = "Hooks"\n')
    old = read_tasks(tmp_path / "tasks.toml")
    assert old.title("1.5") == "1.5 Hooks" and exam_audit.metrics_of([], COURSE.questions, old) == []
