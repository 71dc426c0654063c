"""A workbook cell's value as the text that its author saw. openpyxl gives the value and its format apart."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_DIGITS = re.compile(r"[#0][#0,]*(?:\.([0#]{1,15}))?")
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|\?')


def cell_text(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int | float):
        return _number(value, number_format)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, datetime | time):
        return str(value.replace(microsecond=0)).removesuffix(":00")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    # Excel spells a carriage return this way, and openpyxl leaves it.
    return "" if value is None else str(value).replace("_x000D_", "")


def is_guessed_date(value: object, number_format: str) -> bool:
    """Excel turns 1/2 or 3-4 into a date, and then shows it without its year or its day."""
    return isinstance(value, date) and not {"d", "y"} <= set(number_format.lower())


def _number(value: float, number_format: str) -> str:
    if not abs(value) < 1e12:
        return str(value)
    plain = f"{value:.15g}"  # Excel's precision, so 0.1 + 0.2 is 0.3
    section = number_format[:200].split(";")[0]
    if fraction := re.search(r"\?/(\?{1,3})", section):
        whole, part = divmod(Fraction(abs(value)).limit_denominator(10 ** len(fraction[1]) - 1), 1)
        return "-" * (value < 0) + (" ".join(str(each) for each in (whole, part) if each) or "0")
    codes = _LITERAL.sub(lambda literal: " " * len(literal[0]), section)
    digits = _DIGITS.search(codes)
    if not digits or digits[0].endswith(",") or re.search("[0#]", codes[digits.end() :]):
        return plain
    decimals = digits[1] or ""
    amount = abs(Decimal(plain)) * (100 if "%" in codes else 1)
    with_decimals = len(decimals.rstrip("#"))
    shown = len(decimals)
    amount = (amount.scaleb(shown)).to_integral_value(ROUND_HALF_UP).scaleb(-shown)
    shown = max(with_decimals, len(f"{amount:f}".partition(".")[2].rstrip("0")))
    width = digits[0].partition(".")[0].count("0") + (shown + 1 if shown else 0)
    text = format(amount, f"0{max(width, 1)}{',' if ',' in digits[0] else ''}.{shown}f")
    before, after = (_literal(part) for part in (section[: digits.start()], section[digits.end() :]))
    return "-" * (value < 0) + f"{before}{text}{after}".strip()


def _literal(codes: str) -> str:
    return _LITERAL.sub(lambda found: found[1] or found[2] or found[3] or "", codes)
