"""Where the files that ship with the package lie."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
