import re

from tests.bundled import COURSE
from tests.ui.helpers import MEDIUM, SMALL, command, make_app, open_app, press, screen_text, settle, until
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import deck
from whiteboard_tui.classroom.lesson.handout import handout
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.ui.present.projector_screen import ProjectorScreen
from whiteboard_tui.ui.story.scene_view import SceneView
from whiteboard_tui.ui.widgets import whiteboard

WHO_PAYS = Lesson(title="Who pays", parts=(LessonPart(title="Who pays", minutes=5, scene="who-pays"),))


def board(app):
    return app.screen.query_one(SceneView).board.view


async def test_the_answer_fills_in_the_drawing_and_the_run_lights_it(engine):
    async with open_app("story", engine=engine, scene="who-pays") as pilot:
        before = await press(pilot)
        assert "refund_customer" in before and "carries out" not in before and "paid" not in before
        assert "carries out" not in await press(pilot, "w")
        after = await press(pilot, "escape", "2")
        assert "carries out the call" in after and "✗ paid $2,000" in after


async def test_a_fix_lights_the_drawing_again(engine):
    async with open_app("story", engine=engine, scene="too-late") as pilot:
        await press(pilot, "2")
        # The fix starts from the same run, which the engine now remembers.
        assert "! too late" in await press(pilot, "space")
        fixed = await press(pilot, "a")
        assert "■ deny" in fixed and "! too late" not in fixed


async def test_the_runtime_tries_the_matcher_on_tools_that_were_not_called(engine):
    async with open_app("story", engine=engine, scene="three-doors") as pilot:
        await press(pilot, "a")
        view = board(pilot.app)
        notes = dict(
            zip((n.id for n in view.diagram.drawn), (n.note for n in view.lighting.nodes), strict=True)
        )
        assert (notes["refund"], notes["void"], notes["credit"]) == (
            "match",
            "no match",
            "no match, paid $1,800",
        )


async def test_a_small_screen_has_it_as_a_tab_and_on_a_key(engine):
    async with open_app("story", engine=engine, size=SMALL, scene="who-pays") as pilot:
        assert "Whiteboard" in (await press(pilot, "2")).split("\n", 1)[1]
        shown = await press(pilot, "w")
        assert "✗ paid $2,000" in shown and "It crosses the gap" in shown and "━■━ stopped" in shown
        await pilot.press("w")
        await pilot.resize_terminal(*MEDIUM)
        assert "From proposal to payment" in await press(pilot)


async def test_the_storys_help_explains_the_signs(engine):
    async with open_app("story", engine=engine, scene="who-pays") as pilot:
        assert "● reached" in await press(pilot, "?")


async def test_any_key_ends_the_motion_and_keeps_its_meaning(engine, monkeypatch):
    monkeypatch.setattr(whiteboard, "TICKS_A_LINE", 10**9)
    app = make_app("story", engine=engine, scene="broken-gift")
    app.animation_level = "full"
    async with app.run_test(size=MEDIUM) as pilot:
        await until(pilot, lambda: "the support agent" in screen_text(app))
        assert board(app).moving and "decides above $500" not in screen_text(app)
        await pilot.press("space")
        assert app.screen.walkthrough.place.step == 1
        await pilot.press("left")
        await until(pilot, lambda: "the support agent" in screen_text(app) and board(app).moving)
        await pilot.press("x")
        await until(pilot, lambda: not board(app).moving)
        assert "decides above $500" in screen_text(app)


async def test_the_light_travels_and_ends_by_itself(engine, monkeypatch):
    turns = []
    paint = whiteboard.paint
    monkeypatch.setattr(whiteboard, "paint", lambda *given: turns.append(given[2]) or paint(*given))
    app = make_app("story", engine=engine, scene="too-late")
    app.animation_level = "full"
    async with app.run_test(size=MEDIUM) as pilot:
        await until(pilot, lambda: "PostToolUse" in screen_text(app))
        await pilot.press("2")
        await until(pilot, lambda: board(app).lit and not board(app).moving)
        assert set(range(1, 9)) <= set(turns)
        assert "! too late" in screen_text(app)


async def test_with_animation_off_nothing_moves(engine):
    app = make_app(engine=engine)
    app.animation_level = "full"
    async with app.run_test(size=MEDIUM) as pilot:
        await command(pilot, "Turn animation off")
        app.go("story", scene="broken-gift")
        await settle(pilot)
        assert not board(app).moving and "decides above $500" in screen_text(app)


async def test_the_sandbox_draws_the_call_from_its_trace(engine):
    async with open_app("sandbox", engine=engine, values={"hook": "command"}) as pilot:
        assert "■ exit 2" in await press(pilot)
        pilot.app.screen.controls.point_at("exit_code")
        assert "✗ paid $2,000" in await press(pilot, "left")


def test_no_slide_draws_the_answer_before_it_is_revealed():
    revealed = False
    for entry in deck(WHO_PAYS, COURSE):
        revealed |= slides.reveals(entry.slide)
        if entry.board:
            assert ("our own code" in [node.label for node in entry.board.diagram.drawn]) == revealed
    assert revealed


def test_only_the_key_draws_the_answer_on_paper():
    pages = [handout(WHO_PAYS, COURSE, key=key) for key in (False, True)]
    drawn = [" ".join(re.findall("<text [^>]*>([^<]*)", page)) for page in pages]
    assert all("refund_customer" in words for words in drawn)
    assert ["our own code" in words for words in drawn] == [False, True]
    assert "our own code" not in pages[0]


async def test_the_projector_draws_with_each_press_and_is_lit_by_the_slides_run(engine):
    async with open_app("present", engine=engine, lesson=WHO_PAYS) as pilot:
        await until(pilot, lambda: isinstance(pilot.app.screen, ProjectorScreen))
        first = await press(pilot, "right")
        assert "our money" in first and "the refund tool" not in first
        assert "the refund tool" in await press(pilot, "right")
        assert "═ ✗ paid $2,000 ═" in await press(pilot, "right", "a")
