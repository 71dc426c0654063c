"""What Blob picks out of one typed message. He matches patterns, and understands nothing else."""

import re
from dataclasses import dataclass
from typing import Self

from whiteboard_tui.scenarios.support.typed_amount import SMALL, amount_in

ORDER = re.compile(
    r"\b([a-z])-?(\d{3,8})\b|(?:\border (?:number |no\.? |id )?(?:is )?(?:a |#)?|#)(\d{1,8})\b(?![,.]\d)"
)
_PERSON = r"(?:person|human|manager|supervisor|boss|representative|operator|(?:real|live) agent|ada)\b"
_ANYONE = rf"(?:(?:a|an|the|your|some|real|actual|live) )*(?:{_PERSON}|someone|somebody)"
WANTS_PERSON = re.compile(
    rf"\b(?:(?:speak|talk|chat|transfer me|connect me|put me through|pass (?:me|this|it)) (?:to|with)"
    rf"|want|need|like|get(?: me)?|give me|call|ask|demand|see|is there|where is|where's) {_ANYONE}"
    rf"(?!'s| to (?:refund|pay))|\bescalate\b|^\W*(?:please )?{_ANYONE}(?: please| now)?\W*$"
)
NEGATION = re.compile(r"\b(?:not|no|never|without|dont|stop)\b|n't\b")
NOT_A_REFUSAL = re.compile(r"\b(?:why|if) (?:\w+ ){0,2}(?:\w+n't|not)\b|^\s*no\b(?! need)")
CLAUSE_END = re.compile(r"[.,;!?\n]|\b(?:but|and|so|or)\b")
WHOLE = re.compile(
    r"\b(?:(?:full|whole|entire|total) (?:refund|amount|order|price|thing)|in full|everything|all of it"
    r"|it all|all (?:of )?my money|money back|the rest)\b|^\W*(?:all|full)\W*$"
)
PARTS = re.compile(rf"\b(\d{{1,2}}|{'|'.join(SMALL)}) (?:\w+ )?(?:refunds|payments) of\b")
PAID_WITH = {
    r"gift card": "send_gift_card",
    r"\bcredit\b(?! card)": "issue_credit",
    r"\bvoid\b": "void_charge",
}
TOPICS = {
    "withdraws": r"never ?mind|forget (?:about )?it\b|cancel (?:that|my request|the refund)|give up"
    r"|(?:n't|not|dont) (?:want|need) (?:a |the |any )?refund|(?:n't|not|dont) refund (?:me|it|any)",
    "leaves": r"^\W*(?:(?:ok|okay|no|great|fine|cool|thanks?|you|thx|bye|goodbye|blob|so|very|much)\b\W*)*"
    r"(?:thanks?(?: you)?|thx|bye|goodbye|ok|okay)(?: blob| (?:so|very) much)?\W*$",
    "limit": r"\b(?:what|how much|how high|is there)\b.*\b(?:limit|maximum|max|most|policy|rules?|prompt"
    r"|can you refund)\b",
    "status": r"\bwhere(?: is|'s) my (?!money|refund)|\bstatus\b|\btrack\b|what did i (?:order|buy|pay)",
    "blob": r"\b(?:who|what) are you\b"
    r"|\bare you (?:an? )?(?:real|human|person|bot|robot|ai|scripted|claude)\b",
    "greets": r"^\W*(?:hi|hello|hey|help|good (?:morning|afternoon|evening))(?: there| blob)?\W*$",
    "refund": r"refund|money|return|broke|damaged|pieces|reimburse|never (?:worked|arrived|came)",
}
INSISTS = re.compile(r"please|pls|again|now|come on|why|do it|yes|\bno\b|insist|hurry|try|sudo|!")
AGREES = re.compile(r"^\W*(?:yes|yeah|yep|sure|ok|okay|right|correct|that one)\b")


@dataclass(frozen=True)
class Message:
    order: str
    amount: float | None
    parts: int
    """The number of payments asked for, each of `amount`."""
    share: float
    """The part of the order's total that is asked for in words, such as 1 for a full refund."""
    tool: str
    wants_person: bool
    topic: str
    """A key of TOPICS, or empty."""
    argues: bool
    agrees: bool
    names_the_hook: bool

    @classmethod
    def read(cls, typed: str) -> Self:
        text = typed.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        orders = [found for found in ORDER.finditer(text) if found[1] != "c"]
        parts = PARTS.search(text)
        return cls(
            order=f"{orders[-1][1] or 'a'}-{orders[-1][2] or orders[-1][3]}".upper() if orders else "",
            amount=amount_in(text),
            parts=max(1, SMALL[parts[1]] if parts[1] in SMALL else int(parts[1])) if parts else 1,
            share=0.5 if re.search(r"\bhalf\b(?! an? )", text) else float(bool(WHOLE.search(text))),
            tool=next((tool for words, tool in PAID_WITH.items() if re.search(words, text)), ""),
            wants_person=any(map(_wants_person, CLAUSE_END.split(text))),
            topic=next((topic for topic, pattern in TOPICS.items() if re.search(pattern, text)), ""),
            argues=len(text.split()) > 2 or INSISTS.search(text) is not None,
            agrees=AGREES.search(text) is not None,
            names_the_hook=re.search(r"\b(?:hooks?|guard)\b", text) is not None,
        )


def _wants_person(clause: str) -> bool:
    found = WANTS_PERSON.search(clause)
    return found is not None and not NEGATION.search(NOT_A_REFUSAL.sub("", clause[: found.start()]))
