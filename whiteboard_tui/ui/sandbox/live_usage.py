"""Live mode's usage so far: the model, the cost and the last crowd run."""

from dataclasses import dataclass

from whiteboard_tui.engine.setup import Live
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.live import go_live
from whiteboard_tui.scenarios.support.setup import SupportSetup, with_customers
from whiteboard_tui.scenarios.support.typed import with_typed
from whiteboard_tui.ui.sandbox.state import SandboxState


@dataclass
class LiveUsage:
    live: Live
    spent: float = 0
    model: str = ""
    """The model's full name, once the runtime has reported it."""
    last_crowd: tuple[SandboxState, Outcome] | None = None

    @property
    def status(self) -> str:
        return f"LIVE {self.model or self.live.model} · ${self.spent:.4f} spent"

    @property
    def terms(self) -> str:
        return f"Each run is paid for with your key, and stops at ${self.live.budget_usd:.2f}."

    def charge(self, usd: float, model: str) -> None:
        self.spent += usd
        self.model = model

    def render(self, state: SandboxState) -> SupportSetup:
        return go_live(with_customers(state.render()), self.live)

    def can_run(self, state: SandboxState) -> bool:
        try:
            self.render(state)
        except InputError:
            return False
        return True

    def chat(self, state: SandboxState, words: str) -> SupportSetup:
        """A conversation that opens with `words`, and then waits for more."""
        return with_typed(self.render(state), [words]).but(chat=True)
