from tests.bundled import COURSE, TEMPLATES
from whiteboard_tui.scenarios.outcome import outcome_of


async def solved_by_one_press(step, engine):
    """On any of its controls, not only the one that the cursor starts on."""
    template = step.controls(TEMPLATES)
    values = template.values(step.broken.set)
    for toggle in template.visible(values):
        for by in (1, -1) if toggle.key in step.toggles else ():
            if (value := toggle.beside(values, by, wrap=False)) is not None:
                setup = step.trying({toggle.key: value}).to_setup(TEMPLATES)
                if step.is_solved_by(await outcome_of(engine, setup)):
                    return True
    return False


async def test_at_least_half_of_the_tasks_take_more_than_one_arrow_press(engine):
    scenes = [scene for chapter in COURSE.chapters for scene in chapter.scenes]
    steps = [step for scene in scenes for step in scene.steps if step.kind == "fix"]
    easy = [step.goal for step in steps if await solved_by_one_press(step, engine)]
    assert 0 < len(easy) <= len(steps) / 2, easy
