from random import Random

import pytest

from tests.bundled import COURSE, TEMPLATES
from whiteboard_tui.course.quiz.predictions import BLOCKED, Predictions
from whiteboard_tui.scenarios.outcome import outcome_of


@pytest.mark.parametrize("recipe", COURSE.recipes, ids=lambda recipe: recipe.setup)
def test_a_recipe_draws_many_setups_that_render(recipe):
    drawn = [recipe.draw(Random(seed), TEMPLATES) for seed in range(100)]
    assert len({TEMPLATES.get(recipe.setup).render(values, exact=True).key for values in drawn}) > 15
    assert not any(values.get(key) in banned for values in drawn for key, banned in recipe.never.items())


async def test_the_key_is_what_the_tool_did_and_the_code_is_what_ran(engine):
    series, keys = Predictions(engine, COURSE.recipes, TEMPLATES, seed=1), set()
    for number in range(2):
        asked = await series.question(number)
        outcome = await outcome_of(engine, asked.claim.to_setup(TEMPLATES, exact=True))
        [key] = [option for option in asked.options if option.correct]
        assert (key.text == BLOCKED) == (outcome.calls[-1].run is None) and key.why
        lines = [line for file in outcome.setup.files for line in file.text.splitlines()]
        assert all(line in asked.code for line in lines if "import " not in line)
        keys.add(key.text)
    assert len(keys) == 2
    again = Predictions(engine, COURSE.recipes, TEMPLATES, seed=1)
    assert [await again.question(number) for number in range(2)][-1] == asked
