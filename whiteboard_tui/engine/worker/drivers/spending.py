"""Tracks a live run's cost against its budget, and explains API errors."""

from claude_agent_sdk import ResultMessage

from whiteboard_tui.engine.setup import Live
from whiteboard_tui.errors import RunError

REMEDIES = {
    401: "The API refused your key. Check ANTHROPIC_API_KEY.",
    403: "The API refused your key for this model. Check the key's access.",
    404: "The API does not know that model. Choose another with --model.",
    429: "The API's rate limit was reached. Wait a minute, or try a smaller crowd.",
    None: "The API could not be reached. Check your network, and ANTHROPIC_BASE_URL if you set it.",
}


class Spending:
    def __init__(self, live: Live | None) -> None:
        self._live = live
        self._before = 0.0
        self.this_conversation = 0.0

    def note(self, result: ResultMessage) -> None:
        if result.is_error and result.subtype == "success":
            if not self._live:
                raise RunError(
                    f"The runtime could not use the scripted model: {result.result} Try `whiteboard doctor`."
                )
            remedy = REMEDIES.get(result.api_error_status, "The API failed. Try again later.")
            raise RunError(f"{remedy} ({result.result})")
        # The runtime's total starts again with each conversation.
        self.this_conversation = (result.total_cost_usd or 0) if self._live else 0

    def settle(self) -> float:
        cost, self.this_conversation = self.this_conversation, 0
        self._before += cost
        return cost

    def check(self) -> None:
        if self._live and self._before >= self._live.budget_usd:
            spent = f"${self._before:.2f} of ${self._live.budget_usd:.2f}"
            raise RunError(
                f"The budget is used up ({spent}). Raise it with --budget, or try a smaller crowd."
            )
