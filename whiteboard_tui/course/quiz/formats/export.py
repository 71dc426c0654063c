"""What every writer is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Source:
    """Where exported questions came from."""

    name: str = ""
    """A teacher's file, without its extension. Empty for the bank."""
    lasting_ids: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Export:
    data: bytes
    notices: Sequence[str] = ()


def brief(stem: str) -> str:
    """Enough of a question for its author to find it."""
    text = " ".join(stem.split())
    return f'"{text}"' if len(text) <= 50 else f'"{text[:47]}..."'
