"""The choices that change what a run computes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from befell.records.documents import Json

Method = Literal["two-level", "paper"]


@dataclass(frozen=True, slots=True)
class Settings:
    """A store remembers these, and keeps its own copy of each file."""

    parser: str = "en_core_web_md"
    model: Path | None = None  # an event model in place of the bundled one
    method: Method = "two-level"  # of schema induction
    aliases: Path | None = None  # the user's names for actors


FILES = ("model", "aliases")


def load_settings(saved: Json, root: Path) -> Settings:
    """The settings that the store at `root` has saved."""
    files = {name: root / saved[name] for name in FILES if saved.get(name)}
    return Settings(**saved | files)
