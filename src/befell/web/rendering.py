"""Templates to HTML. Every value is escaped, unless a template says otherwise."""

import functools
from pathlib import Path
from urllib.parse import quote, urlencode

import jinja2
from markupsafe import Markup

from befell.records.documents import Json

STATIC = Path(__file__).parent / "static"
LONGEST_CELL = 300


def render(template: str, context: Json, *, served: bool) -> str:
    """A page. Unless it is `served`, it has no links into the explorer and carries its styles."""
    return _environment(served).get_template(f"{template}.html").render(context)


def address(path: str, /, *parts: object, fragment: str = "", **query: object) -> str:
    """A URL within the explorer. Empty parameters are left out."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    path = "/".join([path, *(quote(str(part), safe="") for part in parts)])
    return path + f"?{given}" * bool(given) + f"#{fragment}" * bool(fragment)


@functools.cache
def _environment(served: bool) -> jinja2.Environment:
    def href(path: str, /, *parts: object, fragment: str = "", **query: object) -> Markup:
        target = address(path, *parts, fragment=fragment, **query)
        return Markup('href="{}"').format(target) if served else Markup()

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("befell.web"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: "" if value is None else value,
    )
    styles = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
    environment.globals |= {"served": served, "href": href, "styles": Markup(styles)}
    environment.filters |= {
        "number": _number,
        "percent": "{:.0%}".format,
        "of": _counted,
        "cell": _cell,
    }
    return environment


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"


def _cell(value: object) -> str:
    """Any value, short enough for a table."""
    if isinstance(value, float):
        value = f"{value:.4g}" if abs(value) < 1000 else f"{value:.2f}"
    elif isinstance(value, list):
        value = "; ".join(map(_cell, value))
    elif isinstance(value, dict):
        named = [value[name] for name in ("name", "text", "count") if name in value]
        value = f"{value['role']}: {named[0]}" if named and "role" in value else value
    text = "" if value is None else str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
