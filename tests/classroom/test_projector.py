"""The lobby, the projector and the notes, at 80x24."""

from contextlib import AsyncExitStack

import pytest
import segno
from playwright.async_api import expect
from textual.events import Paste

from tests.bundled import COURSE
from tests.classroom.helpers import PHONE, Phone, cast, chromium, make_lesson
from tests.ui.helpers import SMALL, open_app, screen_text, settle, until
from whiteboard_tui.classroom.archive import read_room
from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.plan import find_plan
from whiteboard_tui.classroom.server.network import LOOPBACK, listen
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.ui.present.join import QUIET_MODULES, qr_code
from whiteboard_tui.ui.present.lobby_screen import LobbyScreen
from whiteboard_tui.ui.present.projector_screen import ProjectorScreen
from whiteboard_tui.ui.widgets.question import QuestionView
from whiteboard_tui.ui.widgets.run_panels.panel_group import DEFAULT_PANELS
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay


async def shows(pilot, text):
    await until(pilot, lambda: text in screen_text(pilot.app))


async def projector(pilot):
    await until(pilot, lambda: isinstance(pilot.app.screen, ProjectorScreen))
    return pilot.app.screen


async def test_a_video_call_copies_the_question_types_the_tally_and_saves_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_app("present", size=SMALL, lesson=make_lesson(1, stem="[bold]Runs?[/]")) as pilot:
        await projector(pilot)
        await pilot.press("right", "y")
        assert pilot.app.clipboard.startswith("[bold]Runs?[/]\n\nA. It blocks\nB. It runs")
        await pilot.press("escape", "t", *"5 5", "enter")
        await shows(pilot, "Type 4 counts")
        await pilot.press(*" 0 0", "enter")
        await shows(pilot, "Talk in pairs")
        assert "[bold]Runs?[/]" in screen_text(pilot.app)
        assert "✓" not in screen_text(pilot.app)
        await pilot.press("right", "t", *"a1 b9", "enter")
        await shows(pilot, "90%  was 50%")
        await pilot.press("right")
        await shows(pilot, "✓ B It runs")
        await pilot.press("right", "right", "e")
        await shows(pilot, "50% right at first, 90% in the end")
    assert len(list(tmp_path.glob("*-trap-round-*.csv"))) == 2


async def test_a_pasted_chat_is_shown_for_checking_and_pasting_it_again_changes_nothing():
    chat = "Ana: A\rBen: [b]good morning\rCy: B\rAna: B"
    async with open_app("present", size=SMALL, lesson=make_lesson()) as pilot:
        room = (await projector(pilot)).presentation.room
        await pilot.press("right")
        pilot.app.post_message(Paste(chat))
        await shows(pilot, "2 people answered. B: 2.")
        assert "[b]good morning" in screen_text(pilot.app)
        assert room.current.final.voters == 0
        await pilot.press("enter", "t")
        pilot.app.post_message(Paste(chat))
        await shows(pilot, "2 of them were pasted before")
        await pilot.press("enter", "t")
        pilot.app.post_message(Paste("1 0 0 0"))
        await shows(pilot, "1 0 0 0")
        await pilot.press("enter")
        await until(pilot, lambda: room.current.final.choices == {(0,): 1, (1,): 2})


async def test_an_options_indentation_reaches_the_screen():
    options = [{"text": "if a:\n    b\nc", "correct": True}, {"text": "if a:\n    b\n    c"}]
    async with open_app("present", size=SMALL, lesson=make_lesson(options=options)) as pilot:
        await projector(pilot)
        await pilot.press("right")
        await shows(pilot, "A  if a:\n          b\n      c\n")
        await shows(pilot, "B  if a:\n          b\n          c\n")


async def test_the_app_saves_that_time_is_up_without_a_key_press():
    async with open_app("present", size=SMALL, lesson=make_lesson(timer=1)) as pilot:
        room = (await projector(pilot)).presentation.room
        await pilot.press("right")
        await until(pilot, lambda: room.current.timed_out)
        saved = read_room(room.log.path)
        saved.close()
        assert not saved.voting


async def test_the_terminal_quiz_shows_a_teachers_stars():
    options = [{"text": "f(**a, **b)", "correct": True, "why": "3**2**1"}, {"text": "No"}]
    practice = Practice(own=make_lesson(1, stem="2**3**2?", options=options).parts[0].questions, seed=0)
    async with open_app("quiz", practice=practice) as pilot:
        await shows(pilot, "2**3**2?")
        (right,) = pilot.app.screen.query_one(QuestionView).question.answer
        await pilot.press(str(2 - right))
        for _ in ("the answer", "the score"):
            await until(pilot, lambda: all(t in screen_text(pilot.app) for t in ("f(**a, **b)", "3**2**1")))
            await pilot.press("enter")


async def test_the_clicker_scrolls_a_long_question_and_wakes_a_blank_screen_before_it_reveals():
    code = "\n".join(f"line_{n} = {n}" for n in range(25))
    async with open_app("present", size=SMALL, lesson=make_lesson(code=code)) as pilot:
        room = (await projector(pilot)).presentation.room
        await pilot.press("pagedown")
        await shows(pilot, "more below")
        await pilot.press("pagedown")
        await shows(pilot, "It retries")
        await pilot.press("full_stop")
        await until(pilot, lambda: "It retries" not in screen_text(pilot.app))
        await pilot.press("pagedown")
        assert room.voting
        await pilot.press("pagedown")
        assert not room.voting


async def test_phones_start_on_loopback_can_be_tried_first_and_stop_with_the_app():
    async with open_app("present", size=SMALL, phones=True, port=0) as pilot:
        classroom = pilot.app.screen.classroom
        address = classroom.address
        assert address.host == LOOPBACK
        await shows(pilot, "Only this computer")
        async with Phone(address) as phone:
            name = (await phone.join(classroom.room.code)).json()["name"]
            async with phone.listening():
                await shows(pilot, name)
        await pilot.press("n", "2")
        await shows(pilot, "Phones are off")
        await pilot.press("n", "1")
        await shows(pilot, address.url)
    listen(LOOPBACK, address.port).close()


async def test_a_port_in_use_stops_the_command_before_any_class_is_opened(whiteboard_home):
    async with open_app():
        with listen(LOOPBACK, 0) as taken, pytest.raises(InputError, match="in use"):
            LobbyScreen(make_lesson(), phones=True, port=taken.getsockname()[1])
    assert not (whiteboard_home / "classes").exists()


async def test_resuming_returns_to_the_same_slide_votes_and_address():
    before = Classroom(COURSE, port=0)
    await before.listen_on(LOOPBACK)
    address = before.address
    before.begin(make_lesson()).next()
    cast(before.room, 1, 1, 1)
    await before.close()
    async with open_app("present", size=SMALL, lesson=make_lesson()) as pilot:
        await shows(pilot, "Votes kept: 3")
        await pilot.press("enter")
        await shows(pilot, "3 voted")
        assert pilot.app.screen.classroom.address == address


async def test_the_notes_follow_the_projector_with_the_answer_and_the_next_step():
    async with open_app("notes", size=SMALL) as pilot:
        await shows(pilot, "Waiting")
        classroom = Classroom(COURSE)
        classroom.begin(make_lesson()).next()
        await shows(pilot, "Answer      B It runs")
        assert "Next        The answer and its reasons" in screen_text(pilot.app)
        await classroom.close()


async def test_a_panel_fills_the_screen_and_a_what_if_returns_to_the_same_slide(engine):
    async with open_app("present", engine=engine, lesson=find_plan("20", COURSE)) as pilot:
        screen = await projector(pilot)
        while not isinstance(screen.presentation.slide, slides.RunSlide):
            await pilot.press("right")
        await settle(pilot)
        place = screen.presentation.position
        await pilot.press("z")
        await until(pilot, lambda: screen.maximized and screen.maximized.outer_size.width == 120)
        run_display = screen.query_one(RunDisplay)
        seen = set()
        for _ in DEFAULT_PANELS:
            seen |= {name for name, panel in run_display.panels.items() if panel.display}
            await pilot.press("v")
        assert seen == set(DEFAULT_PANELS)
        await pilot.press("escape")
        assert (screen.is_active, screen.maximized, run_display.tabs) == (True, None, ())
        await pilot.press("s")
        await shows(pilot, "Sandbox")
        await pilot.press("escape")
        assert (await projector(pilot)).presentation.position == place


async def test_the_keys_can_be_listed_before_a_slide_is_drawn(engine):
    async with open_app("present", engine=engine, lesson=find_plan("20", COURSE)) as pilot:
        screen = await projector(pilot)
        await settle(pilot)
        while not isinstance(screen.presentation.slide, slides.RunSlide):
            screen.presentation.next()
        offered = {each.binding.action for each in screen.active_bindings.values()}
        assert "zoom" in offered
        assert "next_tab" not in offered


async def test_the_clicker_reads_a_long_conversation_from_its_start_before_moving_on(engine):
    lesson = make_lesson(1, claim=COURSE.scenes["first-guard"].claims[0])
    async with open_app("present", engine=engine, size=(60, 18), lesson=lesson) as pilot:
        presentation = (await projector(pilot)).presentation
        await pilot.press("pagedown", "pagedown")
        await shows(pilot, "more below")
        await shows(pilot, "Customer")
        await pilot.press("pagedown")
        assert isinstance(presentation.slide, slides.RunSlide)
        assert "Customer" not in screen_text(pilot.app)
        await pilot.press("pageup")
        await shows(pilot, "Customer")


def test_the_qr_code_is_drawn_module_for_module_and_fits_beside_its_directions():
    url = "http://192.168.100.100:65535/#" + "X" * 14
    lines = qr_code(url).plain.split("\n")
    drawn = [[int(cell in dark) for cell in line] for line in lines for dark in ("▀█", "▄█")]
    assert drawn[:-1] == [list(row) for row in segno.make_qr(url).matrix_iter(border=QUIET_MODULES)]
    assert (len(lines[0]), len(lines)) == (33, 17)


async def test_the_20_minute_plan_from_start_to_end_on_a_clicker_with_three_browsers(engine):
    async with AsyncExitStack() as stack:
        browser = await stack.enter_async_context(chromium())
        app = open_app(
            "present", engine=engine, size=SMALL, lesson=find_plan("20", COURSE), phones=True, port=0
        )
        pilot = await stack.enter_async_context(app)
        classroom = pilot.app.screen.classroom
        pages = [await (await browser.new_context(**PHONE)).new_page() for _ in range(3)]
        for page in pages:
            await page.goto(classroom.invitation_url)
        await shows(pilot, "3 connected")
        await pilot.press("pagedown")
        presentation = (await projector(pilot)).presentation
        while presentation.upcoming:
            if isinstance(presentation.slide, slides.VoteSlide):
                await vote(pages, classroom.room.current)
            if isinstance(presentation.slide, slides.RunSlide):
                await settle(pilot)
                assert pilot.app.screen.query_one(RunDisplay).outcome.finished
            await pilot.press("pagedown")
        asked = len(classroom.room.ballots)
        await shows(pilot, f"{asked} questions, up to 3 voting")
        for page, right in zip(pages, (asked, asked, 1), strict=True):
            await expect(page.get_by_text(f"You got {right} of {asked} right")).to_be_visible()
        assert (pilot.app.store.answers(), pilot.app.store.values()) == ([], {})


async def vote(pages, ballot):
    """Two are always right. The third is right only at the first question."""
    poll, again = ballot.poll, len(ballot.rounds) > 1
    wrong = tuple((position + 1) % len(poll.options) for position in poll.key)
    for page, choice in zip(
        pages, (poll.key, poll.key, poll.key if ballot.number == 1 else wrong), strict=True
    ):
        heading = f"Question {ballot.number}" + " · talk, then vote again" * again
        await expect(page.locator("#number")).to_have_text(heading)
        if again:
            continue
        for position in choice:
            await page.locator("#options input").nth(position).check()
        await expect(page.get_by_role("status")).to_contain_text("Vote saved")
