"""The user's own names for actors."""

import csv
from pathlib import Path

from befell.errors import InputError
from befell.language.coreference.names import name_key
from befell.readers.files import Allowance, File, UnreadableError

DELIMITERS = "\t;=,|"
NAME_HEADINGS = ("name", "actor", "canonical", "canonical name", "best name")
ALIAS_HEADINGS = ("alias", "variant", "other name")
HOW = "Write an actor on each line: the name to use, then its aliases, with commas between."


def read_aliases(path: Path) -> dict[str, str]:
    """The name to use for each alias, from a table with an actor a row and its name first.

    A header may put the `name` column elsewhere. Blank lines and # comments are skipped.
    """
    rows = _read_rows(path)
    first = 0
    if rows and any(cell.lower().startswith(ALIAS_HEADINGS) for cell in rows[0][1]):
        headings = [cell.lower() for cell in rows.pop(0)[1]]
        first = next((at for at, cell in enumerate(headings) if cell in NAME_HEADINGS), 0)
    aliases: dict[str, str] = {}
    owners: dict[str, str] = {}
    for number, cells in rows:
        where = f"line {number} of the aliases file"
        if len(cells) <= first or not (name := cells[first]):
            raise InputError(f"There is no name on {where}. {HOW}")
        for alias in filter(None, cells):
            if owners.setdefault(name_key(alias), name) != name:
                raise InputError(
                    f"On {where}, {alias!r} stands for {name!r}, but it already stands for "
                    f"{owners[name_key(alias)]!r}. Keep one of the two."
                )
            aliases[alias] = name
    return aliases


def _read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """The cells of each line from the first that has two, so that a title is passed over."""
    try:
        with path.open("rb") as stream:
            text = File(stream, str(path), path.name, None, Allowance(path.stat().st_size)).text()
        if "\0" in text or text.lstrip("\ufeff \n").startswith(("{", "[")):
            raise InputError(f"The aliases file must be plain text or CSV. {HOW}")
        lines = {
            number: line
            for number, line in enumerate(text.lstrip("\ufeff").split("\n"), 1)
            if line.strip(f"{DELIMITERS} ") and not line.lstrip().startswith("#")
        }
        mark = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines.values()))
        rows = [
            (number, [cell.strip() for cell in cells])
            for number, line in lines.items()
            for cells in csv.reader([line], delimiter=mark, skipinitialspace=True)
        ]
    except (OSError, UnreadableError, UnicodeError, csv.Error) as error:
        raise InputError(f"Can't read the aliases file: {error}. {HOW}") from error
    opening = next((at for at, (_, cells) in enumerate(rows) if all(cells[:2]) and cells[1:]), None)
    if rows and opening is None:
        raise InputError(f"No line of the aliases file has both a name and an alias. {HOW}")
    return rows[opening:]
