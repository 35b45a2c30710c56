import csv
import datetime
import io
import json

import openpyxl
import pandas
import polars
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.errors import InputError
from befell.readers import files
from befell.readers.formats import json_text
from befell.records.documents import Rejection

ROWS = [
    {"id": "a", "date": "2024-03-14", "title": "Café", "text": '"We won," Zoë said;\n\nit’s over.'},
    {"id": "b", "date": "2024-02-05", "title": "Mill", "text": "Norvik paid £3m | in cash."},
]
FRAME = pandas.DataFrame(ROWS)
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def core(documents):
    return [{"id": d.id, "date": str(d.date), "title": d.title, "text": d.text} for d in documents]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_resaved_csv(read, encoding, delimiter):
    table = FRAME.rename(columns={"text": " Full Text", "title": "HEADLINE"})
    blank = delimiter * 3 + "\n"
    content = f"Our export\n{blank}" + table.to_csv(sep=delimiter, index=False) + blank
    assert core(read("a.csv", content.replace("\n", "\r\n").encode(encoding))) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_resaved_json_lines(read, encoding):
    assert core(read("a.jsonl", LINES.replace("\n", "\r\n\r\n").encode(encoding))) == ROWS


@given(st.text("abc éüß£€’“”—…\n", min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    file = files.File(io.BytesIO(text.encode(encoding)), "", "", None, files.Allowance(0))
    assert file.text() == text


@given(texts=st.lists(st.text('ab ,;"\né’').map("x{}".format), min_size=1, max_size=5))
def test_csv_round_trip(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("csv") / "a.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([("id", "text"), *enumerate(texts)])
    assert [row["text"] for row in befell.read(path)] == texts


def test_a_table_needs_no_suffix(read):
    assert core(read("export.txt", FRAME.to_csv(sep="\t", index=False))) == ROWS
    assert core(read("export", LINES)) == ROWS


def test_a_stray_quote_spoils_one_line(read):
    first, broken, last = read("a.csv", 'id,text\n1,One.\n2,"Two.\n3,"Three, too."\n')
    assert (first.text, broken.place, last.text) == ("One.", "line 3", "Three, too.")


@pytest.mark.parametrize(
    "content",
    ['id\ttext\n1\t"No," she said.\n', 'id,text\n1,"\\"No,\\" she said."\n',
     'text\n"""No,"" she said."\n'],
)  # fmt: skip
def test_ways_of_quoting(read, content):
    assert [document.text for document in read("a.csv", content)] == ['"No," she said.']


def test_one_column_needs_no_quotes(read):
    assert [document.text for document in read("a.csv", "Text\nYes, it sank.\n")] == [
        "Yes, it sank."
    ]


def test_a_row_wider_than_the_header_is_set_aside(read):
    [rejection] = read("a.csv", "id,text\n1,Yes, it sank.\n")
    assert (rejection.reason, rejection.place) == ("unreadable", "line 2")


def test_unknown_columns_are_listed_and_can_be_named(read):
    content = "key,prose,desk\n7,It sank.,sea\n"
    with pytest.raises(InputError, match=r"'key', 'prose', 'desk'.*--text-column"):
        read("a.csv", content)
    with pytest.raises(InputError, match="--date-column"):
        read("a.csv", content, text_column="prose", date_column="day")
    [document] = read("a.csv", content, text_column="Prose", id_column="key")
    assert (document.id, document.text, document.fields) == ("7", "It sank.", {"desk": "sea"})


def test_json_keeps_text_and_labels_exactly(read):
    row = {"text": " A\r\nb ", "events": [{"trigger": [1, 2]}], "annotated": None}
    [document] = read("a.jsonl", "\n" + json.dumps(row))
    assert {"text": document.text, **document.fields} == row
    assert document.place == "line 2"


def test_broken_lines_do_not_stop_the_others(read):
    content = (LINES * 2).encode() + b'{"text": \n[1]\n{"text": "\xe9"}\n' + LINES.encode()
    items = read("a.jsonl", content)
    assert [it.place for it in items if isinstance(it, Rejection)] == ["line 5", "line 6", "line 7"]
    assert core(items[-2:]) == ROWS


def test_half_an_emoji_keeps_its_place(read):
    [document] = read("a.jsonl", r'{"text": "Hi \ud83d there", "tag": ["\ud83d"]}')
    assert (document.text, document.fields) == ("Hi \ufffd there", {"tag": ["\ufffd"]})


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS),
        json.dumps(ROWS, indent=1),
        "".join(json.dumps(row, indent=1) for row in ROWS),
        json.dumps({"status": "ok", "articles": ROWS}),
        json.dumps(
            {"response": {"results": [{"id": r["id"], "fields": r} for r in ROWS]}}, indent=2
        ),
        json.dumps(FRAME.to_dict("list")),
        *(FRAME.to_json(orient=orient) for orient in ("columns", "split", "table", "index")),
    ],
)
def test_shapes_of_json(read, content, monkeypatch):
    monkeypatch.setattr(json_text, "HEAD_BYTES", 7)
    assert core(read("a.json", content)) == ROWS


def test_a_cut_off_array_gives_what_came_before(read):
    document, rejection = read("a.json", json.dumps(ROWS, indent=1)[:-20])
    assert (document.id, rejection.reason) == ("a", "unreadable")


def test_workbook(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("News")
    for cells in (["Clippings"], [], list(ROWS[0])):
        sheet.append(cells)
    for row in ROWS:
        sheet.append(list((row | {"date": datetime.date.fromisoformat(row["date"])}).values()))
    book.save(content)
    notes, *documents = read("a.xlsx", content.getvalue())
    assert (notes.reason, core(documents)) == ("no text column", ROWS)
    assert documents[0].place == "sheet News, row 4"


def test_parquet(read):
    assert (
        core(read("a.parquet", FRAME.assign(date=pandas.to_datetime(FRAME.date)).to_parquet()))
        == ROWS
    )


@pytest.mark.parametrize(
    "table",
    [ROWS, FRAME, FRAME.set_index("id"), polars.DataFrame(ROWS), pyarrow.Table.from_pylist(ROWS)],
)
def test_dataframes(table):
    assert befell.read(table) == [row | {"source": None} for row in ROWS]


def test_missing_cells_are_none():
    frame = pandas.DataFrame({"id": [1, None], "text": ["A.", None], "n": [1.5, None]})
    first, second = befell.read(frame.assign(date=pandas.to_datetime(["2020-01-01", None])))
    assert (first["id"], second["text"], second["n"], second["date"]) == ("1", "", None, None)
