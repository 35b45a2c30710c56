"""`befell demo`."""

from pathlib import Path

import befell
from befell.cli.options import Store
from befell.cli.output import note
from befell.cli.schemas import print_schemas
from befell.cli.store import describe

SHOWN = 3  # schemas


def demo(store: Store = Path("befell-demo")) -> None:
    """Run the main job on the bundled sample of model-written, fictional news."""
    note("Reading the bundled sample: short news stories, all model-written fiction.")
    summary = befell.demo(store)
    print_schemas(befell.schemas(store, top=SHOWN))
    describe(summary, store)
    note(f"`befell schemas --store {store}` lists every schema.")
    note(f"The stories are in {summary['stories']}.")
    note(f"Open {summary['report']}, or explore with `befell serve --store {store}`.")
