import subprocess
import sys

import pytest
from click.testing import CliRunner
from textual.color import Color

from tests.bundled import COURSE
from tests.ui.helpers import SMALL, command, make_app, open_app, press, screen_text, until
from whiteboard_tui.cli.main import main
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import Store
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.home.screen import MENU
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.themes import THEMES


def showing(app):
    return type(app.screen).__name__


async def test_home_names_every_place_on_a_small_terminal_and_enter_starts_the_story(engine):
    async with open_app(engine=engine, size=SMALL) as pilot:
        text = screen_text(pilot.app)
        assert all(DESTINATIONS[name].title in text for name in MENU)
        assert "Press enter to start the story" in text
        await pilot.press("enter")
        assert showing(pilot.app) == "StoryScreen"


async def test_home_is_reached_by_arrows_and_mouse():
    async with open_app(size=SMALL) as pilot:
        await pilot.press("up", "enter")
        assert showing(pilot.app) == "ReferenceScreen"
        await pilot.press("escape", "escape")
        await pilot.click("#quiz")
        assert showing(pilot.app) == "QuizMenuScreen"


async def test_home_offers_to_continue_and_what_to_practice():
    store = Store.open()
    store.set("story.place", {"scene": "aim", "step": 0, "label": "chapter 3, [b]Aim"})
    question = next(iter(COURSE.questions))
    store.record(question, question.answer, "quiz")
    async with open_app(size=SMALL) as pilot:
        await until(pilot, lambda: "j next" in screen_text(pilot.app))
        assert "Continue the story: chapter 3, [b]Aim" in screen_text(pilot.app)
        await pilot.press("j")
        assert showing(pilot.app) != "HomeScreen"


async def test_theme_and_animation_are_set_from_the_palette_and_remembered():
    async with open_app() as pilot:
        pilot.app.choose_animation(True)
        await command(pilot, "theme light")
        await command(pilot, "animation off")
    assert Store.open().get("animation") is False
    assert make_app().theme == "light"


async def test_the_palette_finds_a_glossary_word_and_the_way_home():
    async with open_app(size=SMALL) as pilot:
        await command(pilot, "glossary slip rate")
        assert "How often the model breaks a rule" in screen_text(pilot.app)
        await command(pilot, "next page")
        assert "exits 2" in screen_text(pilot.app)
        await command(pilot, "home")
        assert len(pilot.app.screen_stack) == 1


@pytest.mark.parametrize(
    ("words", "screen"),
    [("chapter 3:", "StoryScreen"), ("challenge: stop", "Challenge"), ("setup layers", "SandboxScreen")],
)
async def test_the_palette_opens_chapters_challenges_and_setups(engine, words, screen):
    async with open_app(engine=engine) as pilot:
        await command(pilot, words)
        assert showing(pilot.app).startswith(screen)


@pytest.mark.parametrize("size", [(1, 1), (6, 3), (20, 6)])
async def test_a_tiny_terminal_is_survived(size):
    async with open_app(size=size) as pilot:
        await pilot.press(":", "escape", "8", "?", "escape")
        await pilot.resize_terminal(*SMALL)
        assert "Glossary" in await press(pilot)


async def test_the_palette_stays_shut_over_a_dialog():
    async with open_app() as pilot:
        await pilot.press("?", "ctrl+p")
        assert showing(pilot.app) == "HelpScreen"


async def test_without_color_the_verdict_and_the_focus_still_show(engine, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with open_app("sandbox", engine=engine, size=SMALL, values={"hook": "none"}) as pilot:
        text = await press(pilot)
        assert pilot.app.no_color
        assert "✗ $2,000 was paid out" in text and "┏━ Controls" in text and "▸ Prompt rule" in text


async def test_help_explains_the_focused_control_and_keys_can_be_clicked():
    async with open_app(size=SMALL) as pilot:
        await pilot.press("right")
        await pilot.click(offset=(screen_text(pilot.app).splitlines()[-1].index("? help"), 23))
        assert "Sandbox. Break a real hook" in screen_text(pilot.app)
        await pilot.press("escape")
        assert showing(pilot.app) == "HomeScreen"


async def test_a_first_screen_that_cannot_open_ends_the_app_with_its_error():
    app = make_app("sandbox", setup="refund-limt")
    async with app.run_test():
        pass
    assert isinstance(app.return_value, InputError)
    assert "Did you mean 'refund-limit'" in str(app.return_value)


def test_without_a_terminal_the_app_says_what_to_use_instead():
    result = CliRunner().invoke(main, [])
    assert result.exit_code == 2
    assert "needs a terminal" in result.stderr


def test_nothing_heavy_is_imported_before_the_first_frame():
    script = (
        "import sys, whiteboard_tui.cli.launch, whiteboard_tui.ui.app, whiteboard_tui.ui.home.screen;"
        "print(*{'pydantic', 'jinja2', 'fsrs', 'whiteboard_tui.content'} & sys.modules.keys())"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )


@pytest.mark.parametrize("destination", ["chapters", "progress"])
async def test_quitting_while_a_screen_opens_is_no_crash(destination):
    async def open_and_quit(pilot):
        await pilot.pause()
        app.go(destination)
        app.exit()

    app = make_app()
    await app.run_async(headless=True, auto_pilot=open_and_quit)
    assert app.return_code == 0


async def test_every_screen_can_name_its_keys_before_it_has_widgets(engine):
    async with open_app(engine=engine, size=SMALL) as pilot:
        for destination in DESTINATIONS:
            pilot.app.go(destination)
            assert "question_mark" in pilot.app.screen.active_bindings
            await pilot.pause()
            pilot.app.go("home")


async def test_the_story_offers_no_zoom_until_its_run_is_on_screen(engine):
    async with open_app(engine=engine, size=SMALL) as pilot:
        story = DESTINATIONS["story"].screen_class()()
        story.walkthrough.next()
        story.walkthrough.reveal()
        assert story.walkthrough.showing
        pilot.app.push_screen(story)
        assert "j" in story.active_bindings and "z" not in story.active_bindings
        await until(pilot, lambda: "z" in story.active_bindings)


def luminance(color):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in Color.parse(color).normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_text_color_is_legible_on_every_background(theme):
    names = [name for name in theme.variables if name.startswith("text")] + ["blob", "ada", "kai", "customer"]
    for name in names:
        for background in (theme.background, theme.surface, theme.panel):
            darker, lighter = sorted((luminance(theme.variables[name]), luminance(background)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (name, background)


def test_text_is_never_markup_and_cannot_drive_the_terminal():
    assert plain("[b]x[/b] \x1b[2J").plain == "[b]x[/b] [2J"
    assert inline("`[red]` and **[/]**").plain == "[red] and [/]"


async def test_every_theme_colors_the_screen_when_chosen_and_at_the_next_launch():
    for name in (*THEMES, next(iter(THEMES))):
        wanted = THEMES[name].background.upper()
        async with open_app() as pilot:
            pilot.app.choose_theme(name)
            await press(pilot)
            assert pilot.app.screen.styles.background.hex == wanted
        async with open_app() as pilot:
            assert pilot.app.screen.styles.background.hex == wanted
