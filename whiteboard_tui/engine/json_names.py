"""Names in `run --json` that come from the support scenario.

Other people's programs read these keys and values, so they never change. The engine uses these constants.
"""

from typing import Final, Literal

CONVERSATION_KEY: Final = "customer"

Speaker = Literal["customer", "blob"]
USER: Final = "customer"
MODEL: Final = "blob"

StateKind = Literal["books"]
STATE: Final = "books"
ApprovalRequestedKind = Literal["ada_asked"]
APPROVAL_REQUESTED: Final = "ada_asked"
ApprovalAnsweredKind = Literal["ada_answered"]
APPROVAL_ANSWERED: Final = "ada_answered"
