import json
import os
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.quiz.round import SCORE_NOTICE
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.store import Store, store_path


def quiz(arguments, *lines):
    return CliRunner().invoke(
        main, ["quiz", *arguments.split()], input="".join(f"{line}\n" for line in lines)
    )


def drawn(mode, count):
    return Practice(mode, count=count, seed=5).round(COURSE, Store.open()).questions


def right(asked):
    return ", ".join(str(index + 1) for index in asked.answer)


def wrong(asked):
    return " ".join(str((index + 1) % len(asked.options) + 1) for index in asked.answer)


def test_a_plain_quiz_scores_saves_and_brings_back_the_miss():
    first, second, third = drawn("quick", 3)
    result = quiz("--plain --seed 5 -n 3 --profile ada", "what?", right(first), wrong(second), right(third))
    assert result.exit_code == 0
    assert "You scored 2 of 3 (67%)" in result.stdout and SCORE_NOTICE in result.stdout
    assert all(option.why in result.stdout for option in second.options)
    assert [answer.correct for answer in Store.open("ada").answers()] == [True, False, True]
    review = quiz("--plain --review --profile ada").stdout
    assert "Question 1 of 1" in review and second.stem in review
    assert "Nothing to review yet" in quiz("--plain --review").stdout


def test_the_input_ending_early_keeps_what_was_answered():
    result = quiz("--plain --seed 5 -n 3", right(drawn("quick", 3)[0]))
    assert result.exit_code == 0 and "You scored 1 of 1" in result.stdout


def test_cards_take_true_and_false():
    words = ["t" if card.options[0].correct else "False" for card in drawn("cards", 4)]
    assert "You scored 4 of 4" in quiz("--plain --cards --seed 5 -n 4", *words).stdout


def test_a_plain_mock_holds_feedback_back_and_resumes():
    first, second, third = drawn("mock", 3)
    paused = quiz("--plain --mock --seed 5 -n 3", wrong(first), "f", wrong(second), "q").stdout
    assert "Paused: 2 of 3 answered" in paused
    assert not any(option.why in paused for option in first.options)
    done = quiz("--plain --mock", "", "g 1", right(first), "done").stdout
    assert "Open: 3. Flagged: 2." in done and "You scored 1 of 3 (33%)" in done and "By task:" in done
    assert second.options[min(second.answer)].why in done and f"Left blank, question 3: {third.stem}" in done


def test_a_quiz_still_runs_on_a_damaged_store():
    answer = right(drawn("quick", 1)[0])
    store_path().write_text("not a database")
    result = quiz("--plain --seed 5 -n 1", answer)
    assert (
        "not being saved" in result.stderr
        and "Not saved" in result.stdout
        and "1 of 1 (100%)" in result.stdout
    )


def test_s_runs_a_teachers_claim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week.toml").write_text(
        '[[question]]\nid = "a"\nstem = "Exit 1?"\n'
        'option = [{ text = "x", correct = true }, { text = "y" }]\n'
        'claim = { set = { hook = "command", exit_code = 1 }, expect = { refunded = 2000 } }\n'
    )
    assert "$2,000" in quiz("--plain --file week.toml", "1", "s").stdout
    assert [answer.question for answer in Store.open().answers()] == ["week/a"]


def test_a_file_converts_to_kahoot_and_what_was_left_out_is_said(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.gift").write_text("It runs. {F}\n\nWhy? {}\n\nWhich? {=v ~w ~x ~y ~z}")
    saved = quiz("export --file mine.gift --format kahoot --to mine.xlsx")
    assert saved.stderr.count("mine.gift, line 3: skipped an essay") == 1
    assert 'Left out "Which?": it has 5 options' in saved.stderr
    assert "You scored 1 of 1" in quiz("--plain --file mine.xlsx", "2").stdout
    assert "would replace" in quiz("export --file mine.xlsx --to mine.xlsx").stderr


def test_export_writes_the_bank_or_a_part_of_it():
    assert len(json.loads(quiz("export --format json").stdout)) == len(COURSE.bank)
    assert {entry["task"] for entry in json.loads(quiz("export --task 2.2").stdout)} == {"2.2"}
    assert quiz("export --format gift --cards").stdout.count("\n}\n") == len(COURSE.cards)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--mock --cards", "only one of"),
        ("--seed 1 --weak", "--seed does not go with --weak"),
        ("--will-it-block --chapter 2", "does not go with --chapter"),
        ("--minutes 5", "--minutes needs --mock"),
        ("--phones", "--phones needs --host"),
        ("--trap crash-block", "Did you mean 'crash-blocks'"),
        ("--chapter 40", "no chapter '40'"),
        ("--exam-date soon", "not a date"),
        ("--file missing.csv", "missing.csv"),
        ("--plain --profile ../x", "cannot name a profile"),
        ("", "needs a terminal"),
    ],
)
def test_bad_usage_says_why(arguments, message):
    result = quiz(arguments)
    assert result.exit_code == 2 and message in result.stderr


def test_host_hands_the_drawn_questions_to_the_classroom(monkeypatch):
    hosted = []
    monkeypatch.setattr(
        "whiteboard_tui.cli.quiz.command.launch",
        lambda course, screen, lesson, **room: hosted.append((lesson.parts[0].questions, room)),
    )
    quiz("--host --phones")
    quiz("--host --chapter 4 -n 3")
    assert [asked.kind for asked in hosted[0][0]] == ["card"] * 8 and hosted[0][1]["phones"]
    assert [asked.chapter for asked in hosted[1][0]] == [4, 4, 4]


def test_piped_answers_may_start_with_a_byte_order_mark():
    first = drawn("quick", 1)[0]
    assert "You scored 1 of 1" in quiz("--plain --seed 5 -n 1", f"\ufeff{right(first)}\r").stdout


def test_arguments_are_not_expanded_on_windows(monkeypatch, capsys):
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["whiteboard", "quiz", "export", "--trap", "$WHITEBOARD_HOME"])
    with pytest.raises(SystemExit):
        main()
    assert "'$WHITEBOARD_HOME'" in capsys.readouterr().err
