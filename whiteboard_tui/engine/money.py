"""Formats an amount of money."""


def dollars(amount: float) -> str:
    cents = "" if float(amount).is_integer() else ".2"
    return f"{'-' if amount < 0 else ''}${abs(amount):,{cents or '.0'}f}"
