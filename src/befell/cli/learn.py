"""`befell learn`."""

from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import Overwrite, TemplateName, with_read_options
from befell.cli.output import AsJson, note, print_rows
from befell.readers.options import ReadOptions

SHOWN = 15


@with_read_options
def learn(
    template: TemplateName,
    keys: Annotated[
        Path,
        typer.Argument(
            metavar="KEYS",
            help="Articles with `templates` or `relevant`; or, with --texts, a MUC key file or a "
            "table of document, slot and answer.",
        ),
    ],
    *,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to save the template.")
    ],
    texts: Annotated[
        list[Path] | None, typer.Option(metavar="INPUT", help="The articles, if KEYS lacks them.")
    ] = None,
    scorer: Annotated[bool, typer.Option(help="Train a scorer, or use plain AutoSlog.")] = True,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    options: ReadOptions,
) -> None:
    """Learn a template's patterns from answer keys, or from which articles are relevant."""
    nodes = befell.learn(
        template, keys, output, texts=texts or None, scorer=scorer, overwrite=overwrite, **options
    )
    print_rows(nodes if as_json else nodes[:SHOWN], as_json, ("name", "clause", "confidence"))
    note(f"Wrote {len(nodes):,} concepts to {output}. Use them with `befell fill {output} INPUT`.")
