"""`befell report`."""

from pathlib import Path

import befell
from befell.cli.export import Force, Output
from befell.cli.output import note
from befell.cli.store import Store


def report(store: Store, output: Output = Path("report.html"), force: Force = False) -> None:
    """Write a store's findings as one HTML file, to send to someone."""
    note(f"Wrote {befell.report(store, output, force=force)}.")
