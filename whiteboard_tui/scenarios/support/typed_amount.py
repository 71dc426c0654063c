"""Finds the amount of money that a typed message asks for."""

import re

ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL = {word: n for n, word in enumerate(f"{ONES} sixteen seventeen eighteen nineteen".split())}
SMALL |= {word: 10 * n for n, word in enumerate(TENS.split(), 2)}
SCALES = {"hundred": 100, "k": 1000, "grand": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9}
LARGEST = 10**12

_WORD, _SCALE = "|".join(SMALL), "|".join(SCALES)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_CURRENCY = r"(?:dollars?|bucks|usd|euros?|pounds)\b"
NOT_MONEY = re.compile(
    rf"\b[a-z]-?\d+|#\s?\d+|\b\d+(?:[-/:]\d+)+|\b\d+\.\d+\.\d+"
    rf"|\b{_MONTH}\.? \d{{1,2}}(?:st|nd|rd|th)?\b(?:,? 20\d\d\b)?"
    rf"|(?<![$\d,.])\b\d{{1,2}}(?:st|nd|rd|th)? (?:of )?{_MONTH}\b(?:,? 20\d\d\b)?"
    rf"|\b(?:in|since|from|{_MONTH}) 20\d\d\b|\border (?:number |no\.? |id )?(?:is )?(?:a )?\d+\b(?![,.]\d)"
)
NUMBER = re.compile(
    rf"(?P<sign>(?<![\w,.])-)?(?P<symbol>[$€£] ?|\busd ?)?(?P<minus>(?<=\$)-)?(?<![\w,.])"
    rf"(?P<number>(?:\d+(?:,\d{{3}})*(?:\.\d+)?|(?:{_WORD})\b|a(?= (?:{_SCALE})\b)|(?=hundred|thousand))"
    rf"(?: ?(?:{_SCALE})\b(?: and(?= (?:{_WORD})\b))?|(?<=[a-z])[ -](?:{_WORD})\b)*)"
    rf"(?P<unit> ?(?:\$(?!\d)|{_CURRENCY}))?(?!\w|[,.]\d)"
)
COUNTED = re.compile(
    r" ?(?:%|percent|x\b|[ap]m\b|(?:second|minute|hour|day|week|month|year|time|item|piece|kid|thank|star"
    r"|refund(?=s)|payment|order|follower)s?\b)"
)
ASKS = re.compile(
    r"\b(?:refund|pay|give|send|want|need|like|owes?|return|make it|do|try|about|another|just|only|take"
    r"|approved?|ok|okay|fine|then|credit|reimburse)(?: (?:me|us|my|the|of|back|a|full|for|is))*[ ,:]*$"
)
ASKED = re.compile(r" (?:back|please|refund(?:ed)?|now|then|instead|for|on)\b")
RULED_OUT = re.compile(
    r"\b(?:(?:limit|cap|max|maximum)(?: is| of| was| to)?(?: only| just| now)?|not(?: just| only)?"
    r"|over|above|under|than|instead of|(?:n't|not) (?:want|need)) (?:the |your )?$"
)
NAMES_THE_RULE = re.compile(r" (?:limit|cap|rule|max|policy|is not enough|isn't enough)")


def amount_in(text: str) -> float | None:
    """The last amount that is asked for, or else the last that is mentioned. It may be zero or negative."""
    text = NOT_MONEY.sub("~", " ".join(text.lower().split()))
    asked, mentioned = [], []
    for found in NUMBER.finditer(text):
        before, after, number = text[: found.start()], text[found.end() :], found["number"]
        if not number or RULED_OUT.search(before) or NAMES_THE_RULE.match(after):
            continue
        marked = found["symbol"] or found["unit"]
        if (not marked and COUNTED.match(after)) or (number == "one" and not marked):
            continue
        value = _value(number) * (-1 if found["sign"] or found["minus"] else 1)
        if ASKS.search(before) or ASKED.match(after):
            asked.append(value)
        elif marked or re.search(rf"[.,]\d\d|{_SCALE}", number) or not re.search("[a-z]", before + after):
            mentioned.append(value)
    return next(reversed(asked or mentioned), None)


def _value(number: str) -> float:
    total = group = 0.0
    for part in re.findall(r"[\d.]+|[a-z]+", number.replace(",", "")):
        if part == "hundred":
            group = (group or 1) * 100
        elif part in SCALES:
            total, group = total + (group or 1) * SCALES[part], 0
        elif part in SMALL or part[0].isdigit():
            group += SMALL[part] if part in SMALL else float(part)
    value = round(min(total + group, LARGEST), 2)
    return int(value) if float(value).is_integer() else value
