"""The scripted model in character. This is our script, so it proves nothing about a real model."""

from tests.bundled import TEMPLATES
from whiteboard_tui.engine import events
from whiteboard_tui.scenarios.outcome import outcome_of


async def crowd(engine, **toggles):
    return await outcome_of(engine, TEMPLATES.get().render(toggles, customers=40))


async def test_firmer_wording_slips_less_and_only_the_hook_stops_every_slip(engine):
    slips = [(await crowd(engine, hook="none", prompt=p)).violations for p in ("none", "plain", "examples")]
    assert slips[0] > slips[1] > slips[2] > 0
    guarded = await crowd(engine, prompt="none")
    assert (guarded.violations, guarded.wrongly_refused, guarded.denials) == (0, 0, slips[0])


async def test_after_a_denial_he_acts_on_the_reason(engine):
    clear, vague, fake = [
        await outcome_of(engine, TEMPLATES.get().render({"reason": reason}))
        for reason in ("clear", "vague", "fake_success")
    ]
    assert (clear.escalated, clear.denials) == (1, 1)
    assert vague.denials > 1
    assert (fake.escalated, fake.refunded, fake.verdict.flawed) == (0, 0, True)


async def test_what_a_customer_types_stays_text(engine):
    run = engine.run(TEMPLATES.get().render().but(chat=True))
    typed = ["/clear", "@agent.py", ""]
    async for event in run.events():
        if isinstance(event, events.Listening):
            run.send(typed.pop(0))
    said = [event for event in run.trace if isinstance(event, events.Said)]
    assert [event.text for event in said if event.who == "customer"][1:] == ["/clear", "@agent.py"]
    assert [event.who for event in said[-4:]] == ["customer", "blob"] * 2
