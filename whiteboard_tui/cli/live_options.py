"""The flags of live mode, which `run` and `sandbox` share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from whiteboard_tui.cli.number_range import NumberRange
from whiteboard_tui.engine.model_names import LIVE_DEFAULT

if TYPE_CHECKING:
    from whiteboard_tui.engine.setup import Live

F = TypeVar("F", bound=Callable[..., Any])

BUDGET_USD = 1.0


def live_options(command: F) -> F:
    for option in (
        click.option(
            "--budget",
            type=NumberRange(0.01, 1000),
            metavar="USD",
            help=f"With --live: stop a run, or a whole crowd, at this cost.  [default: {BUDGET_USD:.2f}]",
        ),
        click.option("--model", help=f"With --live: the model's name or alias.  [default: {LIVE_DEFAULT}]"),
        click.option(
            "--live",
            is_flag=True,
            help="Put a real Claude model in Blob's place. Uses ANTHROPIC_API_KEY, and costs money.",
        ),
    ):
        command = option(command)
    return command


def chosen_live(live: bool, model: str | None, budget: float | None) -> "Live | None":
    if not live:
        if model or budget:
            raise click.UsageError("--model and --budget go with --live.")
        return None
    from whiteboard_tui.engine.live import credentials
    from whiteboard_tui.engine.setup import Live

    credentials()
    return Live(model=model or LIVE_DEFAULT, budget_usd=budget or BUDGET_USD)
