"""The phone page, in real Chromium at phone size."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.bundled import COURSE
from tests.classroom.helpers import PHONE, Wire, chromium, make_lesson, make_poll, serving
from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.poll import Poll, PollOption
from whiteboard_tui.classroom.server.network import LOOPBACK


@pytest.fixture(scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def page(browser):
    context = await browser.new_context(**PHONE)
    page = await context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    await context.close()
    assert not errors


@pytest.fixture
async def address(room):
    async with serving(room) as address:
        yield address


async def scan(page, room, address):
    await page.goto(f"{address.url}/#{room.invitation}")
    await expect(page.locator("#name")).not_to_have_text("Whiteboard")


async def says(page, text):
    await expect(page.get_by_role("status")).to_contain_text(text)


async def test_a_student_types_the_code_votes_reloads_and_sees_their_own_score(page, room, address):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    await page.goto(address.url)
    for code, answer in (("nope", "not this room's code"), (room.code.lower(), "You joined as")):
        await page.get_by_label("Room code").fill(code)
        await page.get_by_role("button", name="Join").tap()
        await expect(page.locator("main")).to_contain_text(answer, use_inner_text=True)
    room.ask(make_poll())
    await page.get_by_role("radio", name="It blocks").tap()
    await page.get_by_role("radio", name="It runs").tap()
    await says(page, "Vote saved: B")
    await page.reload()
    await expect(page.get_by_role("radio", name="It runs")).to_be_checked()
    room.reveal()
    await says(page, "You got it")
    await expect(page.get_by_role("radio", name="Reason 0")).to_be_disabled()
    room.withdraw()
    room.record(events.Finished())
    await expect(page.get_by_text("You got 1 of 1 right")).to_be_visible()
    assert room.ballots["exit"].final.choices == {(1,): 1}
    assert all(url.startswith(address.url) for url in requested)


async def test_a_student_leaves_with_the_rules_they_missed_and_no_alarm_when_the_teacher_quits(page, room):
    room.ask(make_poll(stem="It exits **1**. What happens?").model_copy(update={"emphasis": True}))
    async with serving(room) as address:
        await scan(page, room, address)
        await expect(page.locator("#stem b")).to_have_text("1")
        await page.get_by_role("radio", name="It blocks").tap()
        await says(page, "Vote saved")
        room.reveal()
        room.withdraw()
        room.record(events.Finished())
        await expect(page.get_by_role("listitem")).to_contain_text("Exit 2")
    await page.wait_for_event("requestfailed")
    assert await page.get_by_text("Reconnecting").is_hidden()


async def test_a_late_arrival_answers_a_multiple_response_by_keyboard_and_votes_again(page, room, address):
    room.ask(make_poll(right=(0, 2)))
    await scan(page, room, address)
    await expect(page.get_by_role("heading")).to_be_focused()
    for key in ("Tab", "Space"):
        await page.keyboard.press(key)
    await says(page, "Pick 1 more")
    for key in ("Tab", "Space"):
        await page.keyboard.press(key)
    await says(page, "Vote saved: A and B")
    room.vote_again()
    await says(page, "Vote again. Until then, your vote is A and B")
    room.reveal()
    await says(page, "Incorrect. The answer is A and C")


async def test_a_vote_cast_while_the_teachers_app_is_down_arrives_when_it_returns(page, room):
    room.ask(make_poll())
    async with serving(room) as address:
        await scan(page, room, address)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await page.get_by_role("radio", name="It asks").tap()
    await says(page, "Sending")
    async with serving(room, port=address.port):
        await says(page, "Vote saved: C")
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()
    assert room.current.final.choices == {(2,): 1}


async def test_a_phone_that_was_locked_catches_up_on_waking(page, room, address):
    await scan(page, room, address)
    room.watchers.clear()  # so that, like a sleeping phone, it is told nothing
    room.ask(make_poll(), seconds=30)
    async with page.expect_request("**/events"):
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.get_by_role("timer")).to_contain_text(" s")


async def test_a_teachers_text_stays_text_and_fits_a_narrow_phone(page, room, address):
    markup = "<img src=x onerror=alert(1)> & `<b>code</b>` " + "mcp__support__" * 12
    options = [PollOption(text=markup, correct=True), PollOption(text="No")]
    room.ask(Poll(id="odd", stem=markup, code=markup, options=options))
    await page.set_viewport_size({"width": 320, "height": 568})
    await scan(page, room, address)
    await expect(page.get_by_role("heading")).to_contain_text("<img src=x onerror=alert(1)> & <b>code</b>")
    assert await page.locator("main img").count() == 0
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    assert (await page.get_by_role("radio", name="No").bounding_box())["height"] >= 44


@pytest.fixture
async def classroom():
    classroom = Classroom(COURSE, port=0)
    await classroom.listen_on(LOOPBACK)
    yield classroom
    await classroom.close()


async def vote(page, option):
    await page.get_by_role("radio", name=option).tap()
    await says(page, "Vote saved")


async def miss_the_first_question(page, classroom):
    presentation = classroom.begin(make_lesson(traps=(), stem="What is 2**3**2?"))
    presentation.next()
    await scan(page, classroom.room, classroom.address)
    await vote(page, "It blocks")
    presentation.show_answer()
    await says(page, "Incorrect")
    return presentation


async def shows_the_result(page):
    await expect(page.get_by_text("You got 0 of 1 right")).to_be_visible()
    await expect(page.get_by_role("listitem")).to_have_text("What is 2**3**2?Answer: It runs")
    await expect(page.get_by_text("Reconnecting")).to_be_hidden()


async def test_stars_line_breaks_and_indentation_are_shown_as_typed(page, room, address):
    texts = ["if a:\n    b\nc", "if a:\n    b\n    c", "if a: b c", "f(*args, **kwargs, **more)"]
    options = [PollOption(text=text, correct=n == 0) for n, text in enumerate(texts)]
    room.ask(Poll(id="typed", stem="What is 2**3**2?", options=options))
    await scan(page, room, address)
    await expect(page.get_by_role("heading")).to_have_text("What is 2**3**2?")
    assert await page.locator(".text").all_inner_texts() == texts


@pytest.mark.parametrize("earlier", [None, "It runs"])
async def test_a_vote_made_offline_that_misses_the_reveal_is_said_not_to_count(page, room, earlier):
    room.ask(make_poll())
    async with serving(room) as address:
        await scan(page, room, address)
        if earlier:
            await vote(page, earlier)
    await page.get_by_role("radio", name="It asks").tap()
    room.reveal()
    async with serving(room, port=address.port):
        await says(page, "Not counted: C")
        await says(page, "Your earlier vote, B, stands. The answer is B" if earlier else "The answer is B")


async def test_a_vote_held_back_is_refused_by_the_next_lessons_question_of_that_number(page, classroom):
    classroom.begin(make_lesson()).next()
    await scan(page, classroom.room, classroom.address)
    held = asyncio.Queue()
    await page.route("**/vote", held.put_nowait, times=1)
    await page.get_by_role("radio", name="It asks").tap()
    request = await held.get()
    classroom.begin(make_lesson(stem="Another?")).next()
    await expect(page.get_by_role("heading")).to_have_text("Another?")
    await request.continue_()
    await expect(page.locator("#lost")).to_contain_text("Not counted")
    assert classroom.room.current.final.voters == 0


async def test_a_silent_connection_is_noticed_and_replaced_within_ten_seconds(page, room, address):
    async with Wire(address) as wire:
        await scan(page, room, wire.address)
        wire.cut()
        room.ask(make_poll())
        async with asyncio.timeout(10):
            await expect(page.get_by_text("Reconnecting")).to_be_visible()
            wire.mend()
            await says(page, "Tap to vote")
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()


async def test_two_tabs_of_one_seat_both_show_the_saved_vote(page, room, address):
    room.ask(make_poll())
    await scan(page, room, address)
    other = await page.context.new_page()
    await other.goto(address.url)
    await vote(page, "It asks")
    await says(other, "Vote saved: C")
    await other.get_by_role("radio", name="It blocks").tap()
    for tab in (page, other):
        await says(tab, "Vote saved: A")
        await expect(tab.locator(".picked")).to_have_text("A It blocks", use_inner_text=True)


async def test_when_the_teacher_quits_early_the_phone_keeps_its_result_and_rejoins_a_resume(page, classroom):
    await miss_the_first_question(page, classroom)
    await classroom.close()
    await shows_the_result(page)
    again = Classroom(COURSE)
    await again.listen_as_before()
    await says(page, "Incorrect")
    await again.close()


async def test_when_the_app_is_killed_the_phone_stops_saying_reconnecting(page, classroom):
    await page.clock.install()
    await miss_the_first_question(page, classroom)
    await classroom.listen_on(None)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await page.clock.fast_forward(31_000)
    await shows_the_result(page)


async def test_a_restart_after_the_last_slide_leaves_the_result_even_through_a_reload(page, classroom):
    presentation = await miss_the_first_question(page, classroom)
    presentation.jump(presentation.deck[-1])
    await shows_the_result(page)
    await classroom.close()
    again = Classroom(COURSE, classroom.port)
    await again.listen_on(LOOPBACK)
    await expect(page.get_by_role("button", name="Join another class")).to_be_visible()
    await page.reload()
    await shows_the_result(page)
    await page.get_by_role("button", name="Join another class").tap()
    await expect(page.get_by_label("Room code")).to_be_visible()
    await again.close()
