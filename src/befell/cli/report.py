"""`befell report`."""

from pathlib import Path

import befell
from befell.cli.options import Output, Overwrite, Store
from befell.cli.output import note


def report(
    store: Store, output: Output = Path("report.html"), overwrite: Overwrite = False
) -> None:
    """Write a store's findings as one HTML file, to send to someone."""
    note(f"Wrote {befell.report(store, output, overwrite=overwrite)}.")
