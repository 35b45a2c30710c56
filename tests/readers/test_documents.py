"""News databases, word processors, web pages and corpora. All the texts are model-written."""

import datetime
import html
import io
import textwrap
import zipfile

import pytest

DATE = datetime.date(2021, 3, 4)
TITLE = "Ferry runs aground: nobody hurt"
BODY = [
    "A ferry ran aground outside the harbour on Tuesday, and lifeboats took off forty people.",
    "CAPTAIN: We lost power in the channel, and the tide carried the boat on to the sands.",
    "The owners said that the café on board would reopen once divers had looked at the hull.",
]
UNI = [
    TITLE, "Harbour Post", "March 4, 2021 Thursday 9:20 AM GMT", "Copyright 2021 Harbour Post",
    "Length:\xa055 words", "Byline:\xa0Staff", "Body", *BODY, "Graphic", "The ferry at low tide.",
    "Load-Date:\xa0March 9, 2021", "End of Document",
]  # fmt: skip
UNI_COVER = [
    "Date and Time: Friday, 5 July 2024 09:31:00", "Job Number: 123456789", "Documents (2)",
    f"1. {TITLE}", "Client/Matter: -None-", "Narrowed by:", "News", "Timeline: Jan 1, 2021",
]  # fmt: skip
UNI_GERMAN = [
    TITLE, "Harbour Post", "Donnerstag 4. März 2021", "Länge:\xa055 Wörter", "Inhalt", *BODY,
    "Geladen am:\xa09. März 2021", "Ende des Dokuments",
]  # fmt: skip
CLASSIC = [
    "1 of 2 DOCUMENTS", "Harbour Post", "March 4, 2021 Thursday", "Late Edition", TITLE,
    "AUTHOR: Staff", "LENGTH: 55 words", "DATELINE: Harbour", *BODY, "LANGUAGE: ENGLISH",
    "LOAD-DATE: March 9, 2021", "Copyright 2021 Harbour Post",
]  # fmt: skip
CLASSIC_GERMAN = [
    "Dokument 1 von 2", "Copyright 2021 Post Ltd", "Harbour Post", "4. März 2021",
    "LÄNGE: 55 Wörter", f"HEADLINE: {TITLE}", "BODY:", *BODY, "UPDATE: 9. März 2021",
]  # fmt: skip
FACTIVA = [
    "News", TITLE, "By Our Shipping and Transport Correspondent", "55 words", "4 March 2021",
    "06:04", "Harbour Post", "HPOST", "7", "English", "© 2021 Post Ltd", *BODY,
    "Post Media, Inc.", "Document HPOST00020210304eh340000a",
]  # fmt: skip
FACTIVA_CODED = [
    "HD", TITLE, "WC", "55 mots", "PD", "4 mars 2021", "SN", "Harbour Post", "LP", BODY[0], "TD",
    *BODY[1:], "NS", "gdis : Accidents", "AN", "Document HPOST00020210304eh340000a",
]  # fmt: skip
PROQUEST = [
    "_" * 60, "Document 1 of 2", TITLE, "Abstract: A ferry stuck.", f"Full text: {BODY[0]}",
    *BODY[1:], "CREDIT: Staff", "Subject: Ferries", "Publication title: Harbour Post; Port",
    "Publication date: Mar 4, 2021", "ProQuest documentID: 123", "Last updated: 2021-03-09",
]  # fmt: skip
EXPORTS = {
    "uni": UNI_COVER + UNI * 2,
    "uni in German": UNI_GERMAN * 2,
    "classic": ["Time Of Request: March 20, 2022", *CLASSIC * 2],
    "classic in German": CLASSIC_GERMAN * 2,
    "factiva": [*FACTIVA * 2, "Search Summary", "Text ferry"],
    "factiva with codes": FACTIVA_CODED * 2,
    "proquest": [*PROQUEST * 2, "_" * 60, "Contact us at: the library"],
}


def as_txt(paragraphs):
    return "\r\n\r\n".join(paragraphs).encode("utf-8-sig")


def as_html(paragraphs):
    return "<html><script>x</script>" + "".join(f"<p><b>{html.escape(p)}</b>" for p in paragraphs)


def as_rtf(paragraphs):
    text = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in "\\par ".join(paragraphs))
    return "{\\rtf1\\ansi{\\header Page 1}" + text + "}"


def as_docx(paragraphs):
    style = '<pPr><pStyle val="Title"/></pPr>'
    body = "".join(
        f"<p>{style}<del><t>cut</t></del><r><t>{html.escape(p)}</t></r></p>" for p in paragraphs
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        package.writestr("word/document.xml", f'<document xmlns="w"><body>{body}</body></document>')
    return content.getvalue()


def as_pdf(paragraphs):
    """One tall page, with lines wrapped at 60 characters and a page number."""
    height, commands = 2600, []
    y = height - 300
    for paragraph in paragraphs:
        for line in textwrap.wrap(paragraph, 60):
            size = 16 if line == TITLE else 10
            commands.append(f"BT /F {size} Tf 50 {y} Td <{line.encode('cp1252').hex()}> Tj ET")
            y -= 12
        y -= 14
    stream = "\n".join([*commands, "BT /F 10 Tf 50 20 Td (Page 1 of 1) Tj ET"])
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 {height}]/Contents 4 0 R"
        f"/Resources<</Font<</F {font}>>>>>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    numbered = "".join(f"{n} 0 obj\n{it}\nendobj\n" for n, it in enumerate(objects, 1))
    return f"%PDF-1.4\n{numbered}trailer<</Root 1 0 R>>\n%%EOF"


def page(heading=f"<h1>{TITLE}</h1>"):
    return f"""<!DOCTYPE html><html><head><title>{TITLE} | Harbour Post</title>
    <meta property="og:title" content="You won't believe this ferry">
    <meta property="article:published_time" content="2021-03-04T23:30:00-08:00"></head><body>
    <nav><a href="/">Home</a></nav><article>{heading}<p class="dek">A bad day at sea for all.</p>
    {"".join(f"<p>{paragraph}</p>" for paragraph in BODY)}</article>
    <footer>Copyright 2024</footer></body></html>"""


def core(document):
    return document.title, document.date, document.source, document.text.split("\n\n")


@pytest.mark.parametrize("write", [as_txt, as_html, as_rtf, as_docx, as_pdf])
@pytest.mark.parametrize("layout", EXPORTS)
def test_every_layout_in_every_format(read, layout, write):
    documents = read("export", write(EXPORTS[layout]))
    assert list(map(core, documents)) == [(TITLE, DATE, "Harbour Post", BODY)] * 2
    assert documents[1].place == "article 2"


def test_index_fields_are_kept(read):
    [document] = read("a.docx", as_docx(UNI))
    assert document.fields["byline"] == "Staff"
    assert document.fields["graphic"] == "The ferry at low tide."


def test_a_cover_page_is_no_article(read):
    assert read("doclist.docx", as_docx(UNI_COVER)) == []


@pytest.mark.parametrize("layout", [UNI, FACTIVA, FACTIVA_CODED])
def test_a_cut_off_export_keeps_its_last_article(read, layout):
    documents = read("a.txt", as_txt(layout + layout[: layout.index(BODY[0]) + 1]))
    assert core(documents[1]) == (TITLE, DATE, "Harbour Post", BODY[:1])


def test_a_monthly_has_no_day(read):
    [document] = read("a.txt", as_txt([*UNI[:2], "March 2021", *UNI[3:]]))
    assert core(document) == (TITLE, None, "Harbour Post", BODY)


@pytest.mark.parametrize("write", [as_docx, as_pdf])
def test_a_document_is_one_article(read, write):
    [document] = read("a", write([TITLE, *BODY]))
    assert (document.id, *core(document)) == ("a", TITLE, None, None, BODY)


def test_a_scan_is_refused(read):
    assert "OCR" in read("a.pdf", as_pdf([]))[0].detail


def test_markdown(read):
    front = f"---\ndate: 2021-03-04\nsource: 'Harbour Post'\n---\n# {TITLE}\n\n"
    [document] = read("a.md", front + "A *ferry* ran\n[aground](x).\n\n![map](y)\n\n    code\n")
    assert core(document) == (TITLE, DATE, "Harbour Post", ["A ferry ran aground."])


def test_saved_page(read):
    assert list(map(core, read("a.html", page()))) == [(TITLE, DATE, "Harbour Post", BODY)]


def test_crawl(read):
    def record(path, markup, status="200 OK"):
        block = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\n\r\n{markup}".encode()
        header = (
            "WARC/1.0\r\nWARC-Type: response\r\nWARC-Date: 2024-01-01T00:00:00Z\r\n"
            f"WARC-Target-URI: http://example.org{path}\r\nContent-Length: {len(block)}\r\n\r\n"
        )
        return header.encode() + block + b"\r\n\r\n"

    teaser = page(f'<h1>Sea</h1><h2><a href="/ferry">{TITLE}</a></h2>')
    others = record("/sea", teaser) + record("/tag/x", page()) + record("/x", page(), "404 Gone")
    document, *rejections = read("a.warc", record("/ferry", page()) + others)
    assert core(document) == (TITLE, DATE, "Harbour Post", BODY)
    assert [rejection.reason for rejection in rejections] == ["not an article"] * 3


@pytest.mark.parametrize(
    "content",
    [
        """<r xmlns="f"><ppsarticle><article><accessionNo>7</accessionNo>
        <headline><paragraph><hlt>Ferry</hlt></paragraph></headline>
        <leadParagraph><paragraph>It sank.</paragraph></leadParagraph>
        <publicationDate><date>2021-03-04</date></publicationDate>
        <tailParagraphs><paragraph>All swam.</paragraph></tailParagraphs></article></ppsarticle>
        </r>""",
        """<?xml version="1.0" ?><TimeML><DOCID>7</DOCID><TITLE>Ferry</TITLE>
        <DCT><TIMEX3 value="2021-03-04T10:00" functionInDocument="CREATION_TIME"/></DCT>
        <TEXT>It <EVENT>sank</EVENT>.\n\nAll swam.</TEXT></TimeML>""",
        """<REUTERS NEWID="7"><DATE> 4-MAR-2021 15:01:01.79</DATE><TEXT>&#2;<TITLE>Ferry</TITLE>
        <BODY>It\nsank.\n    All swam.\n Reuter\n&#3;</BODY></TEXT></REUTERS>""",
    ],
)
def test_markup(read, content):
    [document] = read("a.xml", content)
    assert (document.id, *core(document)) == ("7", "Ferry", DATE, None, ["It sank.", "All swam."])


def test_muc(read):
    first, second = read(
        "dev",
        "DEV-MUC3-0001 (SITE)\n\n  PORT (PERU), 4 MAR 89 (AFP) -- [BY\nSTAFF] [TEXT] IT\nSANK."
        "\n\n  ALL SWAM.\n\nDEV-MUC3-0002\n\n  PORT, NO DATE -- [TEXT] IT ROSE.\n",
    )
    assert core(first) == (None, datetime.date(1989, 3, 4), None, ["IT SANK.", "ALL SWAM."])
    assert (second.id, second.date, second.text) == ("DEV-MUC3-0002", None, "IT ROSE.")
