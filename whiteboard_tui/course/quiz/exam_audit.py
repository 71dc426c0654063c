"""The rules that only the exam-form questions must keep, and the word classifier's score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from whiteboard_tui.course.quiz import blind, classifier
from whiteboard_tui.course.quiz.metric import Metric, blind_metrics, share
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.tasks import Tasks

MIN_QUESTIONS = 360
MIN_PER_TASK = 8
MIN_PER_SCENARIO = 45
DOMAIN_MARGIN = 0.03
CLASSIFIER_MARGIN = 0.05
MAX_RULE = 140


def metrics_of(exam: Sequence[Question], story: Sequence[Question], tasks: Tasks) -> list[Metric]:
    """None if the outline has no domains, as in a file of format 1."""
    if not tasks.domains:
        return []
    stems, options = [q.stem for q in exam], [option.text for q in exam for option in q.options]
    scenarios = Counter(question.scenario for question in exam)
    own = [
        Metric("questions", len(exam), MIN_QUESTIONS, form=".0f"),
        *(
            _near(f"domain {n}", share([q.domain == n for q in exam]), domain.weight / 100, DOMAIN_MARGIN)
            for n, domain in tasks.domains.items()
        ),
        *(Metric(f"scenario {n}", scenarios[n], MIN_PER_SCENARIO, form=".0f") for n in tasks.scenarios),
        Metric("median words in a stem", _median_words(stems), 45, 90, "g"),
        Metric("median words in an option", _median_words(options), 14, 22, "g"),
        Metric("multiple response", share([question.pick > 1 for question in exam]), 0.15),
        *blind_metrics(exam),
        classifier_metric(exam),
    ]
    whole = classifier_metric([*story, *exam])
    return [
        *(metric._replace(name=f"exam form, {metric.name.strip()}") for metric in own),
        whole._replace(name=f"whole bank, {whole.name}"),
    ]


def classifier_metric(questions: Sequence[Question]) -> Metric:
    single = [question for question in questions if question.pick == 1]
    return _near("word classifier", classifier.score(single), blind.chance(single), CLASSIFIER_MARGIN)


def cue_lines(name: str, questions: Sequence[Question]) -> Iterator[str]:
    found = classifier.cues([question for question in questions if question.pick == 1])
    for side, cues in zip(("right", "wrong"), found, strict=True):
        yield f"{name}, words that mark a {side} option (times right/times used): {', '.join(map(str, cues))}"


def problems_in(exam: Sequence[Question], tasks: Tasks) -> Iterator[str]:
    by_id = {question.id: question for question in exam}
    for question in exam:
        for fault in (*_form_faults(question, tasks), *_twin_faults(question, by_id)):
            yield f"question {question.id}: {fault}"
    per_task = Counter(question.task for question in exam)
    for task in tasks.weights:
        if per_task[task] < MIN_PER_TASK:
            yield f"task {task}: {per_task[task]} exam-form question(s); it needs {MIN_PER_TASK}"


def _near(name: str, value: float, wanted: float, margin: float) -> Metric:
    return Metric(name, value, wanted - margin, wanted + margin)


def _median_words(texts: Sequence[str]) -> float:
    return median(len(text.split()) for text in texts) if texts else 0


def _form_faults(question: Question, tasks: Tasks) -> Iterator[str]:
    for key in ("task", "scenario", "rule"):
        if not getattr(question, key):
            yield f"`{key}` is missing; add it"
    for key in ("chapter", "traps", "code"):
        if getattr(question, key):
            yield f"an exam-form question has no `{key}`; remove it"
    if question.task and question.task not in tasks:
        yield f"there is no task {question.task} in tasks.toml"
    if question.track != "exam guide":
        yield "`track` must be exam guide"
    if question.kind not in ("design", "concept"):
        yield "`kind` must be design or concept"
    if len(question.rule or "") > MAX_RULE:
        yield f"keep its `rule` within {MAX_RULE} characters"
    if len(question.options) < 4:
        yield "give it at least four options"
    if not all(option.why for option in question.options):
        yield "every option needs a `why`"


def _twin_faults(question: Question, by_id: dict[str, Question]) -> Iterator[str]:
    if not question.twin:
        return
    twin = by_id.get(question.twin)
    if twin is None or twin is question:
        yield f"its twin {question.twin!r} is not another exam-form question"
    elif twin.twin != question.id:
        yield f"its twin {twin.id} does not name it in return"
    elif question.id < twin.id:
        if {option.text for option in question.options} != {option.text for option in twin.options}:
            yield f"its twin {twin.id} has other options; give both the same texts"
        elif _key(question) == _key(twin):
            yield f"its twin {twin.id} has the same key; change a fact so that the key moves"
        if question.stem == twin.stem:
            yield f"its twin {twin.id} has the same stem; change the fact that decides"


def _key(question: Question) -> set[str]:
    return {option.text for option in question.options if option.correct}
