"""The arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

_INPUTS = typer.Argument(
    metavar="INPUT...",
    help="Files, folders, globs or archives of articles; - for standard input.",
    show_default=False,
)
InputPaths = Annotated[list[Path], _INPUTS]
OptionalInputs = Annotated[list[Path] | None, _INPUTS]
TemplateName = Annotated[
    str, typer.Argument(metavar="TEMPLATE", help="A TOML file, or a bundled name such as launch.")
]
Store = Annotated[Path, typer.Option("--store", metavar="DIR", help="The store's folder.")]
LibraryStore = Annotated[
    Path | None,
    typer.Option("--store", metavar="DIR", help="A store; the bundled library by default."),
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]
EventType = Annotated[
    str | None, typer.Option("--type", metavar="TYPE", help="Such as Life.Die, die or life.")
]
ModelFile = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="An event model from `befell train`.")
]
ParserName = Annotated[
    str | None,
    typer.Option("--parser", metavar="NAME", help="Another spaCy English pipeline, run stock."),
]
READING_OPTIONS = {
    "text_column": ("NAME", "The column that holds the articles."),
    "title_column": ("NAME", "The column of titles."),
    "date_column": ("NAME", "The column of publication dates."),
    "id_column": ("NAME", "The column of ids."),
    "source_column": ("NAME", "The column of sources."),
    "date_order": ("dmy|mdy", "How to read 01/02/2024, if no other date settles it."),
    "date": ("DATE", "The publication date of articles that have none."),
    "encoding": ("NAME", "The files' encoding, if not Unicode or Windows-1252."),
}


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading options. It receives those set as `options: ReadOptions`."""

    @functools.wraps(command)
    def wrapper(**arguments: object) -> None:
        given = {name: arguments.pop(name) for name in READING_OPTIONS}
        command(**arguments, options={name: value for name, value in given.items() if value})

    own = inspect.signature(command, eval_str=True).parameters.values()
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, typer.Option(metavar=metavar, help=text)],
        )
        for name, (metavar, text) in READING_OPTIONS.items()
    ]
    parameters = [parameter for parameter in own if parameter.name != "options"] + added
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
