"""Articles: a list, one with what was found in it, a pasted one, and those set aside."""

import importlib

from befell.errors import InputError
from befell.records.documents import Document, Json
from befell.web.edition import Edition
from befell.web.highlights import passages
from befell.web.pages.schemas import as_template
from befell.web.queries import NotFoundError, Query, day, pager, whole_number
from befell.writers.articles import annotated_articles

MOST_PASTED = 50_000  # characters
MATCHING = """
    FROM stored.catalogue
    WHERE $q = '' OR contains(lower(concat_ws(' ', id, title, source)), lower($q))
"""


def articles(edition: Edition, query: Query) -> Json:
    """The articles whose title, source or id holds some words, the newest first."""
    wanted = query.get("q", "")
    shown = pager(query, edition.rows(f"SELECT count(*) AS n {MATCHING}", q=wanted)[0]["n"])
    rows = edition.rows(
        f"""WITH page AS (SELECT * {MATCHING} ORDER BY date DESC, id, key {shown.limit})
            SELECT page.*, left(text, 200) AS opening,
                (SELECT count(*) FROM counted_events e WHERE e.key = page.key) AS events
            FROM page JOIN stored.texts USING (key) ORDER BY page.date DESC, id, key""",
        q=wanted,
    )
    return {"rows": rows, "pager": shown}


def article(edition: Edition, query: Query) -> Json:
    """An article by sentences. The one at character `at` is picked out."""
    key = whole_number(query, "key")
    with edition.cursor() as db:
        found = list(annotated_articles(db, f"key = {key}"))
    if not found:
        raise NotFoundError("The store holds no such article. It may have been removed.")
    sentences = edition.rows(
        "SELECT start FROM stored.sentences WHERE key = $key ORDER BY 1", key=key
    )
    marks = edition.rows("FROM stored.marks WHERE key = $key ORDER BY start", key=key)
    (fields,) = edition.rows("FROM user_columns WHERE key = $key", key=key)
    del fields["key"]
    schemas = {each.id: each for each in edition.schemas}
    found[0]["templates"] = [
        as_template(schemas[row["schema"]], row["fillers"], row["confidence"] / 100)
        for row in edition.rows(
            "FROM stored.instances WHERE key = $key ORDER BY confidence DESC, schema", key=key
        )
    ]
    return {
        "article": found[0],
        "passages": passages(found[0], [row["start"] for row in sentences]),
        "at": whole_number(query, "at"),
        "fields": {name: value for name, value in fields.items() if value is not None},
        "wrong": [mark for mark in marks if not mark["correct"]],
    }


def pasted(edition: Edition, form: Query) -> Json:
    """A text analysed with the store's settings. Nothing is kept."""
    text = form.get("text", "").replace("\r\n", "\n")
    if not text:
        return {"passages": None}
    if len(text) > MOST_PASTED:
        raise InputError(
            f"That is {len(text):,} characters, and the box takes {MOST_PASTED:,}. Save it as a "
            "file for `befell extract`."
        )
    # By name, so that the parser is loaded only if the box is used.
    analyse = importlib.import_module("befell.web.analysis").analyse
    return {"passages": analyse(edition, Document("pasted", text, day(form, "date")))}


def rejected(edition: Edition, query: Query) -> Json:
    """What was set aside, for one reason or for all."""
    matching = "FROM rejected WHERE $reason IN ('', reason)"
    reason = query.get("reason", "")
    shown = pager(query, edition.rows(f"SELECT count(*) AS n {matching}", reason=reason)[0]["n"])
    rows = edition.rows(f"{matching} ORDER BY reason, file, place {shown.limit}", reason=reason)
    return {"rows": rows, "pager": shown}
