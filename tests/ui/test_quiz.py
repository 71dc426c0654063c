from textual.widgets import Input, Select

from tests.bundled import COURSE
from tests.quiz.samples import question
from tests.ui.helpers import SMALL, open_app, screen_text, settle, until
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz.selection import Topic
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.store import Store, store_path
from whiteboard_tui.progress.track import exam_date
from whiteboard_tui.ui.quiz.report import ScoreReport
from whiteboard_tui.ui.widgets.question import OptionRow, QuestionView


def own(*questions, mode="quick"):
    return Practice(mode, own=questions, source="file", seed=1)


def view(pilot):
    return pilot.app.screen.query_one(QuestionView)


def key_of(pilot, text):
    return str([option.text for option in view(pilot).question.options].index(text) + 1)


async def test_what_a_file_left_out_is_said_and_named_letters_are_shown(monkeypatch):
    monkeypatch.setattr(COURSE, "notices", ["mine.gift, line 3: skipped [b]an essay"])
    asked = question(options=("red", "tan", "Both A and B"))
    async with open_app("quiz", practice=own(asked)) as pilot:
        await until(pilot, lambda: "line 3: skipped [b]an essay" in screen_text(pilot.app), timeout=10)
        assert "(B) tan" in screen_text(pilot.app)


async def test_a_round_reveals_saves_and_scores():
    asked = [question(id, traps=["crash-blocks"], stem="Is [b]this[/] [@click=app.quit]text?") for id in "ab"]
    async with open_app("quiz", size=SMALL, practice=own(*asked)) as pilot:
        assert "Is [b]this[/] [@click=app.quit]text?" in screen_text(pilot.app)
        await pilot.press("space", "9")
        assert "Because" not in screen_text(pilot.app) and "Remember" not in screen_text(pilot.app)
        await pilot.press(key_of(pilot, "wrong"), key_of(pilot, "right"))
        shown = screen_text(pilot.app)
        assert "Remember: A hook that raises" in shown
        assert "✗ Not quite" in shown and "Because of worst." in shown and "· saved" in shown
        await pilot.press("enter")
        await pilot.click(view(pilot).query(OptionRow)[int(key_of(pilot, "right")) - 1])
        await pilot.press("left", "1", "right", "right")
        shown = screen_text(pilot.app)
        assert "You scored 1 of 2 (50%)" in shown and "exam" not in shown
        assert "50%  1/2" in shown and "A hook that raises or gives an invalid answer" in shown
    assert [answer.chosen for answer in Store.open().answers()] == [("wrong",), ("right",)]


async def test_a_multiple_response_says_how_many_and_waits_for_confirmation():
    async with open_app("quiz", practice=own(question(correct=(0, 1)))) as pilot:
        assert "Pick 2" in screen_text(pilot.app)
        await pilot.press(*(key_of(pilot, text) for text in ("right", "worse", "worst", "worse", "wrong")))
        assert pilot.app.store.answers() == []
        await pilot.press("enter")
        assert "✓ Right" in screen_text(pilot.app)


async def test_s_runs_the_claim_and_escape_comes_back(engine):
    claim = Claim(set={"hook": "command", "exit_code": 1}, expect={"refunded": 2000})
    async with open_app("quiz", engine=engine, practice=own(question(claim=claim))) as pilot:
        quiz = pilot.app.screen
        await pilot.press("s")
        assert pilot.app.screen is quiz
        await pilot.press("1", "s")
        await settle(pilot)
        assert "Sandbox" in screen_text(pilot.app) and "exit 1" in screen_text(pilot.app)
        await pilot.press("escape")
        assert pilot.app.screen is quiz and view(pilot).revealed


async def test_the_menu_passes_on_its_topic_and_keeps_an_exam_date():
    async with open_app("quiz", size=SMALL) as pilot:
        await pilot.press("6")
        assert "Nothing to review yet" in screen_text(pilot.app)
        menu = pilot.app.screen
        menu.query_one("#topic", Select).value = Topic(chapters=(3,))
        menu.query_one("#length", Select).value = 5
        menu.query_one(Input).focus()
        await pilot.press(*"2999-01-31", "enter", "1")
        assert [asked.chapter for asked in pilot.app.screen.round.questions] == [3] * 5
        assert str(exam_date(pilot.app.store)) == "2999-01-31"


async def test_a_mock_gives_no_feedback_survives_a_restart_and_reports():
    practice = own(*(question(id, task="1.5") for id in "abc"), mode="mock")
    async with open_app("quiz", size=SMALL, practice=practice) as pilot:
        await pilot.press("enter")
        await pilot.press(key_of(pilot, "wrong"), key_of(pilot, "right"), "space")
        await pilot.press(key_of(pilot, "wrong"), "f")
        assert "Because" not in screen_text(pilot.app) and pilot.app.store.answers() == []
    async with open_app("quiz", size=SMALL) as pilot:
        await pilot.press("5", "enter")
        assert "flagged · 2 of 3" in screen_text(pilot.app)
        await pilot.press("g", "home", "enter")
        await until(pilot, lambda: pilot.app.screen.query(ScoreReport))
        shown = screen_text(pilot.app)
        assert "1 of 3 (33%)" in shown and "1.5 Hooks" in shown and "Because of wrong." in shown
        await pilot.press("j")
        assert "(your pick)" in screen_text(pilot.app)


async def test_enter_after_a_mock_answer_goes_on_and_takes_nothing_back():
    practice = own(*(question(id, correct=(0, 1)) for id in "ab"), mode="mock")
    async with open_app("quiz", size=SMALL, practice=practice) as pilot:
        await pilot.press("enter", "1", "2", "enter", "3", "4", "enter")
        assert "2 of 2 answered" in screen_text(pilot.app)
        assert MockExam.resume(pilot.app.store).state.chosen == {0: {0, 1}, 1: {2, 3}}


async def test_cards_take_t_and_f_and_the_menu_keeps_the_topic():
    practice = Practice("cards", Topic(chapters=(3, 4)))
    async with open_app("quiz", practice=practice) as pilot:
        await pilot.press("t", "f", "enter", "f", "escape", "1", "t")
        assert [answer.chosen for answer in pilot.app.store.answers()] == [("True",), ("False",)]
        assert {asked.chapter for asked in pilot.app.screen.round.questions} <= {3, 4}


async def test_a_mock_hands_itself_in_when_the_time_is_up():
    store = Store.open()
    MockExam.start(COURSE, store, own(question(), mode="mock"))
    store.set("mock", store.get("mock") | {"seconds_left": 0})
    async with open_app("quiz") as pilot:
        await pilot.press("5", "enter")
        await until(pilot, lambda: pilot.app.screen.query(ScoreReport))
        assert "0 of 1" in screen_text(pilot.app) and MockExam.resume(store) is None


async def test_the_time_runs_out_under_the_overview_too(monkeypatch):
    async with open_app("quiz", practice=own(question(), mode="mock")) as pilot:
        await pilot.press("enter", "g")
        assert "Before you submit" in screen_text(pilot.app)
        monkeypatch.setattr(MockExam, "seconds_left", 0.0)
        await until(pilot, lambda: pilot.app.screen.query(ScoreReport))
        assert "Time is up" in screen_text(pilot.app)


async def test_the_quiz_runs_and_says_so_when_it_cannot_save():
    store_path().parent.mkdir()
    store_path().write_text("not a database")
    async with open_app("quiz", practice=own(question())) as pilot:
        await pilot.press("1")
        assert "NOT SAVING" in screen_text(pilot.app) and "Because of right." in screen_text(pilot.app)


async def test_progress_maps_traps_and_exports_resets_and_imports(tmp_path):
    Store.open().record(question(traps=["prompt-makes-certain"]), [1], "quick")
    file = tmp_path / "[b]mine.json"
    async with open_app("progress", size=SMALL) as pilot:

        async def give_the_file(key):
            await pilot.press(key)
            pilot.app.screen.query_one(Input).value = str(file)
            await pilot.press("enter")

        await pilot.press("v")
        shown = screen_text(pilot.app)
        assert "1 shaky" in shown and "A prompt is probabilistic" in shown and "1 weak spot" in shown
        await give_the_file("e")
        await pilot.press("x", "enter")
        assert len(pilot.app.store.answers()) == 1
        await pilot.press("x", "tab", "enter")
        assert "48 unseen" in screen_text(pilot.app)
        await give_the_file("o")
        assert "1 shaky" in screen_text(pilot.app)
        await pilot.press("enter")
        assert "prompt-makes-certain" in view(pilot).question.traps


async def test_will_it_block_keeps_the_answers_in_sight_and_scores_on_leaving(engine):
    async with open_app("quiz", engine=engine, size=SMALL, practice=Practice("block", seed=1)) as pilot:
        await until(pilot, lambda: pilot.app.screen.query(QuestionView))
        shown = screen_text(pilot.app)
        assert "Will it block?" in shown and "agent.py" in shown and "2 ( ) Runs" in shown
        assert "pgdn more" in shown
        for _ in range(8):
            await pilot.press("pagedown")
            shown += screen_text(pilot.app)
        assert all(line.strip()[:50] in shown for line in view(pilot).question.code.splitlines())
        await pilot.press(str(min(view(pilot).question.answer) + 1))
        assert "✓ Right" in screen_text(pilot.app)
        await pilot.press("escape")
        await until(pilot, lambda: pilot.app.screen.query(ScoreReport))
        assert "You scored 1 of 1" in screen_text(pilot.app)


async def test_the_down_key_scrolls_a_long_listing_before_it_moves_the_cursor():
    code = "\n".join(f"line_{n} = {n}" for n in range(40))
    async with open_app("quiz", size=SMALL, practice=own(question(code=code))) as pilot:
        await pilot.press("down", "down")
        assert "line_5 " in screen_text(pilot.app) and view(pilot).cursor is None
