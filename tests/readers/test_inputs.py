import bz2
import gzip
import io
import json
import lzma
import subprocess
import sys
import tarfile
import zipfile

import pyarrow
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import befell
from befell.errors import InputError
from befell.readers import files
from befell.readers.inputs import read_inputs
from befell.records.documents import Document, Rejection

LINE = b'{"id": "a", "text": "It sank."}\n'


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def zstd(content):
    return pyarrow.compress(content, "zstd", asbytes=True)


@pytest.fixture
def folder(tmp_path):
    for name in ("b.txt", "2020/a.txt", ".hidden", "~$lock.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("It sank. \r\n\r\nNobody\xa0drowned.\r\n", "utf-8", newline="")
    return tmp_path


def test_folders_and_globs(folder):
    (folder / "2020/loop").symlink_to(folder)
    rows = befell.read(folder)
    assert [row["id"] for row in rows] == ["2020/a.txt", "b.txt"]
    assert rows[0]["text"] == "It sank.\n\nNobody drowned."
    assert [row["id"] for row in befell.read(f"{folder}/*/*.txt")] == ["2020/a.txt"]


def test_strays_in_a_folder_are_set_aside(folder):
    (folder / "0.csv").write_text("name,size\nx,1\n")
    (folder / "photo.png").write_bytes(b"\x89PNG\0")
    (folder / "z.pdf").write_bytes(b"%PDF-1.4 cut off")
    reasons = [item.reason for item in read_inputs(folder) if isinstance(item, Rejection)]
    assert reasons == ["no text column", "unsupported", "unreadable"]


@pytest.mark.parametrize(
    "path", ["missing.csv", "my news.jsonl.gz", "data/news", "./news", "*.txt/x"]
)
def test_a_missing_path_fails_before_anything_is_read(path):
    with pytest.raises(InputError, match="No file or folder"):
        next(read_inputs(["It sank.", path]))


@pytest.mark.parametrize(
    "text", ["It sank.", "N/A", "Rates rose 1/2 point.", "x" * 5000, "a\0b", ""]
)
def test_other_strings_are_articles(text):
    assert [row["text"] for row in befell.read(text)] == [text]


def test_documents_and_spacy_docs():
    given_document = Document("mine", "It rose.")
    first, second = read_inputs([given_document, spacy.blank("en")("It sank.")])
    assert (first, second.text) == (given_document, "It sank.")


@given(st.lists(st.text().map("It said: {}\n".format), max_size=5))
def test_ids_ignore_order_and_batching(texts):
    together = [row["id"] for row in befell.read([{"text": text} for text in reversed(texts)])]
    assert together[::-1] == [befell.read(text)[0]["id"] for text in texts]


@pytest.mark.parametrize(
    "options", [{"date": "soon"}, {"date_order": "ymd"}, {"encoding": "x"}, {"column": "x"}]
)
def test_bad_options(options):
    with pytest.raises(InputError):
        befell.read("It sank.", **options)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress, zstd])
def test_compression(read, compress):
    assert [document.id for document in read("a", compress(LINE) * 2)] == ["a", "a"]
    assert read("a", compress(LINE * 50)[:-9])[-1].reason == "unreadable"


def test_nested_archives(read):
    inner = zipped(
        {"x/a.txt": "It sank.", "__MACOSX/a.txt": "", "b.csv.gz": gzip.compress(b"id,text\nb,B.")}
    )
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        member = tarfile.TarInfo("./inner.zip")
        member.size = len(inner)
        archive.addfile(member, io.BytesIO(inner))
    documents = read("all.tgz", content.getvalue())
    assert [document.id for document in documents] == ["x/a.txt", "b"]
    assert documents[0].file.endswith("all.tgz/inner.zip/x/a.txt")


def test_limits(read, monkeypatch):
    deep = LINE
    for _ in range(9):
        deep = zipped({"a.zip": deep})
    monkeypatch.setattr(files, "MAX_WHOLE", 100_000)
    blank = b" " * 3_000_000
    wide = zipped({f"{n}.gz": gzip.compress(blank) for n in range(5)})
    for content in (deep, zipped({"a.txt": blank}), gzip.compress(blank), wide, b"word " * 30_000):
        assert [item.reason for item in read("a", content)] == ["oversized"]


@given(
    start=st.sampled_from([b"", b"PK\3\4", b"{\\rtf1", b"%PDF-", b"PAR1", b'{"text":', b"<TimeML"]),
    rest=st.binary(),
)
def test_any_bytes_give_something_that_can_be_stored(tmp_path_factory, start, rest):
    path = tmp_path_factory.mktemp("bytes") / "a"
    path.write_bytes(start + rest)
    items = list(read_inputs(path))
    assert items
    assert all(getattr(item, "text", "").encode() is not None for item in items)


def test_the_command_reads_standard_input_and_no_heavy_library():
    script = (
        "import atexit, sys; from befell.cli.main import main;"
        "heavy = ('spacy', 'lxml', 'pandas');"
        "atexit.register(lambda: print([name for name in heavy if name in sys.modules]));"
        "main()"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "read",
        "-",
        "--text-column",
        "prose",
        "--date",
        "2020-01-02",
    ]
    done = subprocess.run(
        command, input=b"id;prose\n1;It sank.\n2;It rose.\n3;It fell.\n", capture_output=True
    )
    first, *_, heavy = done.stdout.splitlines()
    assert json.loads(first) == {
        "id": "1",
        "date": "2020-01-02",
        "title": None,
        "source": None,
        "text": "It sank.",
    }
    assert heavy == b"[]"


def test_binary_data_is_no_table(read):
    assert [item.reason for item in read("a.csv", bytes(range(256)) * 9)] == ["unreadable"]
