"""The rules that the bank must keep, for `whiteboard verify`.

`python -m whiteboard_tui.quiz.audit` prints the metrics and the problems, without running claims.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.origin import Origin
from whiteboard_tui.course.quiz import bank, blind, exam_audit
from whiteboard_tui.course.quiz.metric import BLIND_MARGIN, Metric, blind_metrics, share
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.tasks import Tasks
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.syntax import syntax_error

MIN_QUESTIONS = 160
MIN_PER_TRAP = 3
NEAR_DUPLICATE = 0.6  # the share of their words that two questions have in common
MAX_STATEMENT = 200

_POSITION = re.compile(
    r"\b(?i:options?|answers?|choices?) \(?([A-I]|[1-9])\b|(?<![\w)\]])\([A-Ia-i]\)"
    r"|(?i:\b(first|second|third|fourth|fifth|last|previous|next|top|bottom) (two )?(option|choice)s?\b"
    r"|\b(option|choice|answer)s? (above|below)\b|\b(all|none|both) of the above\b)"
)


def claims(course: Course) -> Iterable[tuple[Origin, Claim]]:
    files = [*bank.question_files(course.quizzes_folder), *bank.question_files(course.exam_folder)]
    return [
        (
            Origin(path.relative_to(course.root).as_posix(), f", {question.id}", {"question": question.id}),
            claim,
        )
        for path in (*files, course.cards_file)
        for question in bank.read_questions(path, course.traps)
        for claim in question.claims
    ]


def problems(course: Course) -> list[str]:
    exam, tasks = course.exam_questions, course.tasks
    return [
        *problems_in(course.questions, course.cards, course.traps, tasks, exam),
        *exam_audit.problems_in(exam, tasks),
        *(f"bank: {each}" for each in exam_audit.metrics_of(exam, course.questions, tasks) if not each.holds),
    ]


def metrics_of(
    questions: Sequence[Question], cards: Sequence[Question], traps: Traps, exam: Sequence[Question] = ()
) -> list[Metric]:
    design = [question for question in questions if question.kind == "design"]
    return [
        Metric("questions", len(questions), MIN_QUESTIONS, form=".0f"),
        Metric(
            "whole bank, on the exam guide",
            share([q.track == "exam guide" for q in (*questions, *exam)]),
            0.5,
        ),
        Metric("multiple response", share([q.pick > 1 for q in questions]), 0.15),
        Metric("design answers that are not a hook", share([q.fix == "other" for q in design]), 0.25),
        Metric("cards", len(cards), len(traps), form=".0f"),
        Metric("cards that are true", share([card.options[0].correct for card in cards]), 0.4, 0.6),
        *blind_metrics(questions),
        *_card_metrics(cards),
    ]


def problems_in(
    questions: Sequence[Question],
    cards: Sequence[Question],
    traps: Traps,
    tasks: Tasks,
    exam: Sequence[Question] = (),
) -> list[str]:
    """The rules for the chapters' questions and the cards, and those that the exam-form questions share."""
    everything = [*questions, *exam, *cards]
    return [
        *(f"question {q.id}: {fault}" for q in questions for fault in _question_faults(q, traps, tasks)),
        *(f"question {q.id}: {fault}" for q in everything for fault in _wording_faults(q, traps)),
        *(
            f"question {q.id}: its code is not valid {q.language} as shown ({error})"
            for q in questions
            if q.code and (error := syntax_error(q.code, q.language))
        ),
        *(f"question {id}: the id is used more than once" for id in bank.repeated_ids(everything)),
        *_near_duplicates([*questions, *exam]),
        *_near_duplicates(cards),
        *_gaps([*questions, *exam], cards, traps, tasks),
        *(f"bank: {metric}" for metric in metrics_of(questions, cards, traps, exam) if not metric.holds),
    ]


def _card_metrics(cards: Sequence[Question]) -> Iterator[Metric]:
    for name, guess in blind.CARD_STRATEGIES.items():
        score = share([guess(card.stem) == card.options[0].correct for card in cards])
        yield Metric(f"blind cards, {name}", score, 0.5 - BLIND_MARGIN, 0.5 + BLIND_MARGIN)


def _question_faults(question: Question, traps: Traps, tasks: Tasks) -> Iterator[str]:
    for key in ("chapter", "task", "track", "traps", "kind"):
        if not getattr(question, key):
            yield f"`{key}` is missing; add it"
    if question.scenario or question.twin:
        yield "only a question in quizzes/exam has a `scenario` or a `twin`"
    if question.task and question.task not in tasks:
        yield f"task {question.task} is not one of {', '.join(tasks)}"
    if question.chapter and question.chapter not in {trap.chapter for trap in traps.values()}:
        yield f"there is no chapter {question.chapter}"
    if question.kind in ("card", "prediction"):
        yield "`kind` must be behaviour, design or concept"
    if question.kind == "behaviour" and not question.claim:
        yield "it states what the runtime does, so it needs a claim"
    if question.kind == "behaviour" and question.claim and question.claim.by == "script":
        yield "a scripted outcome proves no behavior; claim something that the runtime decides"
    if (question.kind == "design") != (question.fix is not None):
        yield "design questions, and only they, say whether the `fix` is a hook or other"
    if len(question.options) < 4:
        yield "give it at least four options"
    if not all(option.why for option in question.options):
        yield "every option needs a `why`"


def _wording_faults(question: Question, traps: Traps) -> Iterator[str]:
    for trap in question.traps:
        if trap not in traps:
            yield f"there is no trap {trap!r} in traps.toml"
    for option in question.options:
        if found := _POSITION.search(f"{option.text}\n{option.why}"):
            yield f"{found[0]!r} names a letter or a position, but options are shuffled"
    if question.kind == "card" and len(question.stem) > MAX_STATEMENT:
        yield f"keep a card's statement within {MAX_STATEMENT} characters"


def _near_duplicates(questions: Sequence[Question]) -> Iterator[str]:
    """The same situation with the same answer: fresh wrong options do not make a new question."""
    wording = [
        (q, blind.words(" ".join([q.stem, *(option.text for option in q.options if option.correct)])))
        for q in questions
    ]
    for (first, ours), (second, theirs) in combinations(wording, 2):
        shared = len(ours & theirs)
        if shared >= NEAR_DUPLICATE * (len(ours) + len(theirs) - shared) and first.twin != second.id:
            yield f"question {second.id}: a near-duplicate of {first.id}; rewrite or remove one"


def _gaps(
    questions: Sequence[Question], cards: Sequence[Question], traps: Traps, tasks: Tasks
) -> Iterator[str]:
    per_trap = Counter(trap for question in questions for trap in set(question.traps))
    carded = {trap for card in cards for trap in card.traps}
    for trap in traps:
        if per_trap[trap] < MIN_PER_TRAP:
            yield f"trap {trap}: {per_trap[trap]} question(s); it needs {MIN_PER_TRAP}"
        if trap not in carded:
            yield f"trap {trap}: it has no card"
    for task in sorted(tasks.keys() - {question.task for question in questions}):
        yield f"task {task}: it has no question"


def main(course: Course) -> int:
    """Returns the exit status."""
    found = problems(course)
    metrics = metrics_of(course.questions, course.cards, course.traps, course.exam_questions)
    metrics += exam_audit.metrics_of(course.exam_questions, course.questions, course.tasks)
    parts = {"exam form": course.exam_questions, "whole bank": course.bank}
    cues = [line for name, questions in parts.items() for line in exam_audit.cue_lines(name, questions)]
    print(*metrics, "", *cues, "", *found, f"{len(found)} problem(s)", sep="\n")
    return int(bool(found))
