"""`befell evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import befell
from befell.cli.options import ModelFile, ParserName, with_read_options
from befell.cli.output import AsJson
from befell.readers.options import ReadOptions


@with_read_options
def evaluate(
    task: Annotated[
        str,
        typer.Argument(
            metavar="TASK",
            help="clauses, entities, times, events, link, templates, discover, induced or cloze.",
        ),
    ],
    gold: Annotated[list[Path], typer.Argument(metavar="GOLD...", help="Labelled documents.")],
    *,
    model: ModelFile = None,
    parser: ParserName = None,
    template: Annotated[
        str | None, typer.Option(help="For templates: one with MUC-4's slots.")
    ] = None,
    store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For discover, induced and cloze.")
    ] = None,
    seed: Annotated[list[str] | None, typer.Option(help="For discover; repeatable.")] = None,
    topic: Annotated[str | None, typer.Option(help="For discover: the relevant topic.")] = None,
    train: Annotated[
        Path | None, typer.Option(help="For induced: the keys that map actors to slots.")
    ] = None,
    as_json: AsJson = False,
    options: ReadOptions,
) -> None:
    """Score a task on labelled data."""
    scores = befell.evaluate(
        task,
        gold,
        model=model,
        parser=parser,
        template=template,
        store=store,
        seeds=seed,
        topic=topic,
        train=train,
        **options,
    )
    typer.echo(json.dumps(scores, indent=None if as_json else 2))
