"""The choices that change what a run computes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Method = Literal["two-level", "paper"]


@dataclass(frozen=True, slots=True)
class Settings:
    """A store remembers these, and keeps its own copy of each file."""

    parser: str = "en_core_web_md"
    model: Path | None = None  # an event model in place of the bundled one
    method: Method = "two-level"  # of schema induction
    aliases: Path | None = None  # the user's names for actors
