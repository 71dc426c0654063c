import json

import pytest
from click.testing import CliRunner

from tests.quiz.samples import question
from whiteboard_tui.cli.main import main
from whiteboard_tui.progress.store import Store, store_path

pytestmark = pytest.mark.quick


def progress(*arguments, input=None):
    return CliRunner().invoke(main, ["progress", *map(str, arguments)], input=input)


@pytest.fixture
def store():
    store = Store.open()
    store.record(question("café", traps=["crash-blocks"]), [1], "quick")
    store.record(question("café", traps=["crash-blocks"]), [0], "review")
    store.set("theme", "light")
    return store


def test_the_standing_as_json_and_as_text(store):
    report = json.loads(progress("--json").stdout)
    assert [report[key] for key in ("answers", "mastered", "shaky", "unseen")] == [2, 0, 1, 47]
    assert (report["first_attempts"], report["repeats"]) == (
        {"right": 0, "total": 1},
        {"right": 1, "total": 1},
    )
    text = progress().stdout
    assert "1/2  A hook that raises" in text and "does not predict your exam result" in text


def test_an_export_imports_whole_and_only_once(store, tmp_path):
    file = tmp_path / "mine.json"
    assert progress("export", file).exit_code == 0
    assert file.read_text() == progress("export").stdout
    assert "2 new answers" in progress("import", file, "--profile", "laptop").stdout
    laptop = Store.open("laptop")
    assert (laptop.answers(), laptop.values()) == (store.answers(), store.values())
    laptop.set("theme", "dark")
    assert "0 new answers" in progress("--profile", "laptop", "import", file).stdout
    assert (len(laptop.answers()), laptop.get("theme")) == (2, "dark")


def test_an_export_never_overwrites(store):
    result = progress("export", store.path)
    assert result.exit_code == 2 and "already exists" in result.stderr
    assert len(Store.open().answers()) == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-20], "not valid JSON"),
        (lambda text: "[1]", "not exported progress"),
        (lambda text: text.replace('"whiteboard_progress": 1', '"whiteboard_progress": 2'), "newer release"),
        (lambda text: text.replace('"correct": true', '"correct": "perhaps"'), "answers #2 correct"),
    ],
)
def test_a_bad_import_adds_nothing(store, tmp_path, spoil, message):
    file = tmp_path / "mine.json"
    file.write_text(spoil(progress("export").stdout))
    result = progress("import", file, "--profile", "other")
    assert result.exit_code == 2 and message in result.stderr and "mine.json" in result.stderr
    assert Store.open("other").answers() == []


def test_reset_asks_first_and_touches_one_profile(store):
    Store.open("other").record(question(), [0], "quick")
    progress("reset", input="n\n")
    progress("reset", input="")
    assert len(store.answers()) == 2
    progress("reset", input="y\n")
    assert (store.answers(), store.values(), len(Store.open("other").answers())) == ([], {}, 1)


@pytest.mark.parametrize("command", [["--json"], ["export"], ["reset", "--yes"]])
def test_a_damaged_store_is_reported_and_not_passed_off_as_empty(store, command):
    store_path().write_text("not a database")
    result = progress(*command)
    assert (result.exit_code, result.stdout) == (2, "") and "is damaged" in result.stderr
    assert store_path().read_text() == "not a database"
