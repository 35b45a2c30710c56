import datetime

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.errors import InputError
from befell.web.highlights import Highlight, cut
from befell.web.timeline import timeline

DAYS = st.dates(datetime.date(2015, 1, 1), datetime.date(2030, 1, 1))


@given(st.text(max_size=30), st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40))))
def test_each_character_is_under_exactly_its_highlights(text, spans):
    highlights = [Highlight(*span, f"k{number}", "") for number, span in enumerate(spans)]
    pieces = cut(text, highlights, 5)
    assert "".join(piece.text for piece in pieces) == text
    kinds = [set(piece.kinds.split()) for piece in pieces for _ in piece.text]
    for at, found in enumerate(kinds, 5):
        assert found == {each.kind for each in highlights if each.start <= at < each.end}


@given(st.dictionaries(DAYS, st.integers(1, 999), min_size=1))
def test_a_timeline_loses_no_count_and_no_day(counts):
    chart = timeline(counts, min(counts), max(counts))
    assert sum(bar.total for bar in chart.bars) == sum(counts.values())
    days = sum((bar.last - bar.first).days + 1 for bar in chart.bars)
    assert days == (max(counts) - min(counts)).days + 1
    assert chart.top >= max(bar.value for bar in chart.bars)


def test_rates_are_per_thousand_articles():
    first, last = datetime.date(2024, 1, 1), datetime.date(2024, 1, 3)
    chart = timeline({first: 5, last: 5}, first, last, articles={first: 10, last: 500})
    assert [bar.value for bar in chart.bars] == [500, 0, 10]


def test_a_report_needs_no_other_file_and_replaces_none(demo_store, tmp_path):
    path = befell.report(demo_store, tmp_path / "report.html")
    page = lxml.html.fromstring(path.read_text(encoding="utf-8"))
    assert page.xpath("//@href | //@src | //@action") == ["data:,"]
    assert befell.schemas(demo_store)[0]["name"] in page.text_content()
    assert page.xpath("//table//mark[@class='trigger']")
    with pytest.raises(InputError, match="--overwrite"):
        befell.report(demo_store, path)


def test_a_report_keeps_articles_as_text(awkward_store, tmp_path):
    (tmp_path / "report.html").write_text("old")
    written = befell.report(awkward_store, tmp_path / "report.html", overwrite=True).read_bytes()
    assert b"&lt;script&gt;" in written
    assert not lxml.html.fromstring(written).xpath("//script | //img")


def shown(rows):
    return lxml.html.fromstring(f"<div>{rows._repr_html_()}</div>")


def test_a_notebook_shows_articles_schemas_and_tables(demo_store):
    articles = befell.extract([{"text": "<b>Police</b> arrested two men in Lyon on Tuesday."}])
    for rows in articles, articles[0], articles[:1]:
        assert shown(rows).xpath("//div[@class='annotated']//mark[@class='trigger']/text()") == [
            "arrested"
        ]
        assert not shown(rows).xpath("//b | //@href")
    groundwork = befell.extract("Police arrested two men.", layers="entities,clauses,triples")
    assert "Police | arrested | two men" in shown(groundwork).text_content()
    assert len(shown(befell.schemas(demo_store, top=3)).xpath("//h3")) == 3
    table = shown(befell.sql("SELECT '<b>' AS text, range AS events FROM range(99)", demo_store))
    assert table.xpath("//td/text()")[:2] == ["<b>", "0"]
    assert "The first 25 of 99" in table.text_content()
    assert "No rows" in shown(befell.Results()).text_content()
    own = befell.read([{"text": "It rained all day.", "events": ["rain", "wind"]}])
    assert "rain; wind" in shown(own).xpath("//td/text()")
