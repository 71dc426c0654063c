"""The type of every option that takes a fraction."""

import math
from typing import Any

import click


class NumberRange(click.FloatRange):
    """Click's range accepts nan, which is neither below nor above a bound."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"nan is not a number from {self.min} to {self.max}.", param, ctx)
        return number
