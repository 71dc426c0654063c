"""`whiteboard quiz`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from whiteboard_tui.cli.launch import launch
from whiteboard_tui.cli.present import room_options
from whiteboard_tui.course.course import Course

if TYPE_CHECKING:
    from whiteboard_tui.progress.practice import Practice

MODES = {
    "cards": "--cards",
    "block": "--will-it-block",
    "mock": "--mock",
    "review": "--review",
    "exam": "--exam",
}
ROOM = ("phones", "port", "timer", "theme")
TOPIC = ("chapter", "task", "domain", "scenario", "trap", "track", "file")
FORMATS = ("json", "csv", "gift", "anki", "kahoot", "html")
COUNT, SEED = click.IntRange(1, 2_000), click.IntRange(0, 999_999_999)
# Each option, and those that would be silently ignored beside it.
CLASHES = {
    "seed": ("weak", "review"),
    "block": (*TOPIC, "weak"),
    "exam": (*TOPIC, "weak", "count", "host", "hand_in"),
    "host": ("block", "mock", "review", "weak", "plain", "exam_date"),
    "hand_in": ("block", "mock", "review", "weak", "host"),
}


def topic_options(command: Any) -> Any:
    for option in (
        click.option(
            "--file",
            type=click.Path(path_type=Path),
            help="Your own questions: Excel, CSV, GIFT, Aiken or TOML.",
        ),
        click.option("--cards", is_flag=True, help="Trap cards: true or false, then why."),
        click.option(
            "--track",
            type=click.Choice(["exam-guide", "in-practice", "both"]),
            help="With an exam date, the default is exam-guide.",
        ),
        click.option(
            "--trap", multiple=True, metavar="ID", help="Only this trap; `progress --json` lists them."
        ),
        click.option(
            "--scenario", multiple=True, type=int, metavar="N", help="Only this exam scenario, 1 to 6."
        ),
        click.option("--domain", multiple=True, type=int, metavar="N", help="Only this exam domain, 1 to 5."),
        click.option("--task", multiple=True, metavar="N.N", help="Only this task of the exam guide."),
        click.option(
            "--chapter", multiple=True, type=int, metavar="N", help="Only this chapter. Repeatable."
        ),
    ):
        command = option(command)
    return command


@click.group(invoke_without_command=True, subcommand_metavar="[export ...]")
@topic_options
@click.option("--weak", is_flag=True, help="Only the traps and exam-form questions that you missed.")
@click.option("--will-it-block", "block", is_flag=True, help="Predict what generated setups do.")
@click.option("--mock", is_flag=True, help="A short timed mock on the story, or on the topic that you name.")
@click.option("--exam", is_flag=True, help="The full mock exam: 60 questions in 120 minutes.")
@click.option("--review", is_flag=True, help="The questions that are due to come back.")
@click.option("-n", "--count", type=COUNT, metavar="N", help="How many questions.")
@click.option(
    "--minutes", type=click.IntRange(1, 6_000), metavar="N", help="A mock's time; else 2 a question."
)
@click.option("--exam-date", metavar="YYYY-MM-DD", help="Plan reviews toward this day; `none` clears it.")
@click.option("--seed", type=SEED, metavar="N", help="The same quiz for everyone, whatever they have seen.")
@click.option("--profile", metavar="NAME", help="Keep this learner's progress separate.")
@click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")
@click.option("--hand-in", is_flag=True, help="Homework: the quiz of `export --format html`, and a hand-in.")
@click.option("--name", metavar="NAME", help="The name on the hand-in; else it is asked for.")
@click.option("--host", is_flag=True, help="Lead a round of questions for a group.")
@room_options
@click.pass_context
def quiz(context: click.Context, /, **options: Any) -> None:
    """Practice. With no options, opens the quiz menu; with a topic or a length, starts a quick quiz."""
    given = _given(context, options)
    if context.invoked_subcommand:
        if given:
            raise click.UsageError("Put the options after `export`.")
        return
    _check_together(given)
    course: Course = context.obj
    practice = _practice(course, options) if given - {"profile", "exam_date", "host", *ROOM} else None
    if practice and practice.homework:
        from whiteboard_tui.cli.quiz.homework import check_homework

        check_homework(course, practice, options["name"])
    if options["exam_date"] is not None:
        _keep_exam_date(options["profile"], options["exam_date"])
    if options["host"]:
        _host(course, practice if given & {*TOPIC, "cards", "count"} else None, options)
    elif options["plain"] and practice:
        from whiteboard_tui.cli.quiz.plain import run_practice

        run_practice(course, practice, options["profile"], options["name"])
    elif given != {"exam_date"} | (given & {"profile"}):
        launch(course, "quiz", options["profile"], practice=practice, student=options["name"] or "")


@quiz.command()
@click.option("--format", "form", type=click.Choice(FORMATS), default="json")
@click.option("--to", type=click.Path(path_type=Path), metavar="FILE", help="Save it as this file.")
@topic_options
@click.option("-n", "--count", type=COUNT, metavar="N", help="Only this many questions, drawn by the seed.")
@click.option("--seed", type=SEED, metavar="N", help="Another draw, and another shuffle of the page.")
@click.option("--weak", is_flag=True, help="Only the traps and exam-form questions that you missed.")
@click.option("--review", is_flag=True, help="The questions that are due to come back.")
@click.option("--profile", metavar="NAME", help="Whose --weak or --review.")
@click.option("--title", metavar="TEXT", help="The page's heading.")
@click.option("--no-runs", is_flag=True, help="Leave the real runs out of the page, which is faster.")
@click.pass_context
def export(context: click.Context, /, form: str, to: Path | None, **options: Any) -> None:
    """Write the bank, or your own file, in another format. Without --to, it goes to standard output.

    html is homework: one page that works offline and ends with a hand-in for `present collect`.
    Its answers are in the page, so it is for practice and not for grades.
    """
    course: Course = context.obj
    given = _given(context, options)
    _check_together(given)
    _check_export(given, form)
    practice = _practice(course, options)
    if practice.needs_history:
        from whiteboard_tui.cli.progress.command import open_store

        questions = practice.personal(course, open_store(options["profile"]))
    else:
        questions = replace(practice, homework=form == "html").assigned(course)
    if form == "html":
        from whiteboard_tui.cli.quiz.homework import export_page

        export_page(course, practice, questions, to, options)
    else:
        from whiteboard_tui.cli.quiz.export import write_export

        write_export(course, questions, form, options["file"], to)


def _given(context: click.Context, options: dict[str, Any]) -> set[str]:
    default = click.core.ParameterSource.DEFAULT
    return {name for name in options if context.get_parameter_source(name) != default}


def _check_export(given: set[str], form: str) -> None:
    if form != "html" and given & {"title", "no_runs"}:
        raise click.UsageError("--title and --no-runs need --format html.")
    if form != "html" and "seed" in given and "count" not in given:
        raise click.UsageError("--seed needs --count or --format html.")
    if "profile" in given and not given & {"weak", "review"}:
        raise click.UsageError("--profile needs --weak or --review.")


def _check_together(given: set[str]) -> None:
    def flag(name: str) -> str:
        return MODES.get(name, f"--{name.replace('_', '-')}")

    if len(given & MODES.keys()) > 1:
        raise click.UsageError(f"Give only one of {', '.join(MODES.values())}.")
    for name, others in CLASHES.items():
        if name in given and (clash := sorted(given.intersection(others))):
            raise click.UsageError(f"{flag(name)} does not go with {flag(clash[0])}. Leave one out.")
    for name, needed in {"minutes": "mock", "name": "hand_in", **dict.fromkeys(ROOM, "host")}.items():
        if name in given and needed not in given and not (name == "minutes" and "exam" in given):
            raise click.UsageError(f"{flag(name)} needs {flag(needed)}.")


def _practice(course: Course, options: dict[str, Any]) -> "Practice":
    from whiteboard_tui.course.quiz.files import read_quiz
    from whiteboard_tui.course.quiz.selection import Topic
    from whiteboard_tui.progress.practice import TITLES, Practice

    both = options["track"] == "both"
    track = options["track"].replace("-", " ") if options["track"] and not both else None
    practice = Practice(
        mode=next((mode for mode in TITLES if options.get(mode)), "quick"),
        topic=Topic(
            options["chapter"],
            options["task"],
            options["trap"],
            track,
            options["domain"],
            options["scenario"],
        ),
        both_tracks=both,
        own=read_quiz(options["file"], course) if options["file"] else (),
        source=options["file"].stem if options["file"] else "",
        homework=options.get("hand_in", False),
        **{name: options[name] for name in ("weak", "count", "minutes", "seed") if name in options},
    )
    practice.pool(course)  # a topic with no questions is an error here, before any screen opens
    return practice


def _keep_exam_date(profile: str | None, text: str) -> None:
    from whiteboard_tui.cli.progress.command import open_store
    from whiteboard_tui.progress.track import default_track, exam_date, set_exam_date

    store = open_store(profile)
    set_exam_date(store, text)
    click.echo(f"Exam date: {exam_date(store) or 'none'}.")
    if default_track(store):
        click.echo("The story and the quizzes now follow the exam guide. `--track both` includes the rest.")


def _host(course: Course, practice: "Practice | None", options: dict[str, Any]) -> None:
    from whiteboard_tui.classroom.lesson.lesson import ROUND_CARDS, drawn_round, file_round, group_round

    seed = options["seed"]
    if practice is None:
        lesson = group_round(course, seed=seed)
    elif practice.own and seed is None:
        lesson = file_round(course, practice.pool(course), practice.count, practice.source)
    else:
        pool = practice.pool(course)
        count = practice.count or (len(pool) if practice.own else ROUND_CARDS)
        lesson = drawn_round(course, pool, count, seed, practice.source)
    launch(course, "present", lesson=lesson, **{name: options[name] for name in ROOM})
