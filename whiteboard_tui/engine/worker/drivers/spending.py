"""Tracks a live run's cost against its budget."""

from claude_agent_sdk import ResultMessage

from whiteboard_tui.engine.setup import Live
from whiteboard_tui.errors import RunError


class Spending:
    def __init__(self, live: Live | None) -> None:
        self._live = live
        self._before = 0.0
        self.this_conversation = 0.0

    def note(self, result: ResultMessage) -> None:
        if result.is_error and result.subtype == "success":
            raise RunError(
                f"The runtime could not use the scripted model: {result.result} Try `whiteboard doctor`."
            )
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
