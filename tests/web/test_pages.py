import csv
import io
import socket
import subprocess
import sys
import time

import pytest

import befell
from befell.errors import InputError, StoreError

PAGES = ("/", "/schemas", "/relgrams", "/events", "/incidents", "/articles", "/audit", "/rejected")
COUNTED = "status = 'happened' AND key IN (SELECT key FROM stored.catalogue WHERE key = original)"


def links(reply, prefix):
    return reply.page.xpath("//main//a[starts-with(@href, $p)]/@href", p=prefix)


def total(reply):
    heading = reply.page.xpath("//header[p[@class='downloads']]/h2/text()")
    return int(heading[0].split()[0].replace(",", "")) if heading else 0


def rows(reply):
    return list(csv.DictReader(io.StringIO(reply.body.decode("utf-8-sig"))))


def test_every_quotation_leads_to_its_sentence(site):
    details = [
        links(site.get(path), prefix)[0]
        for path, prefix in [("/schemas", "/schemas/"), ("/incidents", "/incidents/")]
    ]
    details.append(links(site.get("/relgrams"), "/relgram?")[0])
    for path in ["/", "/schemas", "/relgrams", "/events", "/incidents", "/audit", *details]:
        quotes = site.get(path).page.find_class("quote")
        assert quotes, path
        for quote in quotes[0], quotes[-1]:
            here = site.get(quote.get("href")).page.get_element_by_id("here")
            assert quote.find("q").text_content() in here.find("p").text_content()


def test_every_row_has_a_link_to_an_article(site):
    schema = links(site.get("/schemas"), "/schemas/")[0]
    related = links(site.get("/relgrams", rel="arrest"), "/relgram?")[0]
    for path in "/", "/events", "/incidents", "/relgrams", "/articles", schema, related:
        found = site.get(path).page.xpath("//tbody/tr")
        assert found
        for row in found:
            assert row.xpath(".//a[starts-with(@href, '/articles/')] | .//span[@class='muted']")


def test_an_article_is_shown_whole_with_its_layers(site):
    path = links(site.get(links(site.get("/schemas"), "/schemas/")[0]), "/articles/")[-1]
    page = site.get(path).page
    key = path.removeprefix("/articles/").partition("?")[0]
    (stored,) = befell.sql(f"SELECT text FROM documents WHERE key = {key}", site.store.root)
    shown = "".join(each.find("p").text_content() for each in page.find_class("passage"))
    assert shown == stored["text"]
    assert page.xpath("//div[@class='annotated']//mark[contains(@class, 'actor')]")


@pytest.mark.parametrize(
    ("query", "condition"),
    [
        ({}, COUNTED),
        ({"type": "life"}, f"type LIKE 'Life.%' AND {COUNTED}"),
        (
            {"type": "Life.Die", "confidence": 90},
            f"type = 'Life.Die' AND confidence >= 0.9 AND {COUNTED}",
        ),
        (
            {"since": "2024-02-01", "until": "2024-06-30"},
            f"date BETWEEN '2024-02-01' AND '2024-06-30' AND {COUNTED}",
        ),
        ({"polarity": "negative"}, COUNTED.replace("happened", "denied")),
    ],
)
def test_the_table_its_chart_and_its_download_agree_with_sql(site, query, condition):
    expected = {row["id"] for row in befell.sql(f"FROM events WHERE {condition}", site.store.root)}
    reply = site.get("/events", **query)
    assert total(reply) == len(expected) > 0
    titles = reply.page.xpath("//*[@class='timeline']//title/text()")
    assert sum(int(title.split()[-2]) for title in titles) == len(expected)
    downloaded = rows(site.get(links(reply, "/download/events.csv")[0]))
    assert sorted(row["id"] for row in downloaded) == sorted(expected)
    assert all(row["trigger"] in row["sentence_text"] and row["kind"] for row in downloaded)


def test_a_country_leads_to_its_incidents(site):
    link = links(site.get("/incidents"), "/incidents?country=")[0]
    reply = site.get(link)
    downloaded = rows(site.get(links(reply, "/download/incidents.csv")[0]))
    assert len(downloaded) == total(reply)
    assert len({row["country"] for row in downloaded}) == 1


def test_names_match_as_whole_words_in_any_case_or_accent(awkward_site):
    assert total(awkward_site.get("/events", place="BOGOTA")) > 0
    assert total(awkward_site.get("/events", place="Russia")) > 0
    assert total(awkward_site.get("/events", place="US")) == 0
    assert total(awkward_site.get("/events", participant="police")) > 0


def test_schemas_and_tuples_are_found_by_inflected_words(site):
    assert (
        0
        < len(links(site.get("/schemas", q="Arrested"), "/schemas/"))
        < len(site.store.edition.schemas)
    )
    found = site.get("/relgrams", rel="arrested", arg2="<person>").page.find_class("tuple")
    assert found
    assert all("arrest" in each[1].text and each[2].text == "<person>" for each in found)


def test_the_related_tuples_are_the_language_model_s(site):
    reply = site.get(links(site.get("/relgrams", rel="arrest"), "/relgram?")[0])
    given = reply.page.findtext(".//h1").strip("()").split(", ")
    expected = befell.related(*given, site.store.root, top=30)
    shown = [[part.text for part in each] for each in reply.page.find_class("tuple")]
    assert shown == [[row["arg1"], row["relation"], row["arg2"]] for row in expected]
    assert reply.page.find_class("spoke")


def test_pasted_text_is_analysed_and_stays_text(site):
    text = "</textarea><b>Police</b> arrested two men on Tuesday."
    reply = site.post("/paste", text=text, date="2024-03-07")
    assert "Justice.Arrest-Jail" in reply.text
    assert "2024-03-05" in reply.text
    assert not reply.page.xpath("//b")
    assert site.post("/paste", text="word " * 20_000).status == 400
    assert site.post("/paste", text="x" * ((1 << 20) + 1)).status == 413


def test_articles_and_searches_stay_text(awkward_site):
    markup = '"><script>alert(1)</script>'
    query = dict.fromkeys(
        ("q", "type", "participant", "country", "arg1", "reason", "fragment"), markup
    )
    paths = [*PAGES, *links(awkward_site.get("/articles"), "/articles/")]
    for reply in [awkward_site.get(path, **given) for path in paths for given in ({}, query)]:
        assert reply.status == 200
        assert not reply.page.xpath("//script[not(@src)] | //img")
    assert "<script>alert(1)</script>" in awkward_site.get("/rejected").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/events?since=yesterday", 400),
        ("/events?status=maybe", 400),
        ("/events?page=x", 400),
        ("/events?page=99999&since=0001-01-01&until=9999-12-31", 200),
        ("/events?since=2024-01-01&until=2023-01-01", 200),
        ("/events?participant=%27%00%25(", 200),
        ("/download/rejected.csv?reason=%27%00", 200),
        ("/relgrams?arg1=%3Cnothing%3E", 400),
        ("/relgram?rel=nothing", 404),
        ("/articles/1", 404),
        (f"/articles/{2**70}", 400),
        ("/articles/1%20OR%201", 400),
        ("/schemas/nothing", 404),
        ("/incidents/nothing", 404),
        ("/download/stored.parses.csv", 404),
        ("/download/events.exe", 404),
        ("/nothing", 404),
    ],
)
def test_odd_addresses_get_an_answer(site, path, status):
    assert site.get(path).status == status


def test_other_hosts_and_sites_are_refused(own_site):
    assert own_site.get("/", {"Host": "elsewhere.example"}).status == 400
    assert "default-src 'none'" in own_site.get("/").headers["Content-Security-Policy"]
    form = {"event": own_site.get("/audit").page.forms[0].fields["event"], "verdict": "wrong"}
    for origin in "http://elsewhere.example", "null", "http://127.0.0.1:1":
        assert own_site.post("/marks", {"Origin": origin}, **form).status == 403
    assert own_site.post("/marks", {"Sec-Fetch-Site": "same-site"}, **form).status == 403
    assert own_site.get("/marks", **form).status == 405
    assert not befell.sql("FROM marks", own_site.store.root)
    own = {"Origin": f"http://127.0.0.1:{own_site.port}", "Sec-Fetch-Site": "same-origin"}
    assert own_site.post("/marks", own, **form).status == 303


def test_the_explorer_follows_the_store_until_it_is_empty(awkward_site):
    root = awkward_site.store.root
    assert "No kind of story recurs" in awkward_site.get("/").text
    with awkward_site.store.watched():
        befell.remove([row["id"] for row in befell.sql("FROM documents", root)], root, workers=1)
        deadline = time.monotonic() + 60
        while "No articles yet" not in awkward_site.get("/").text:
            assert time.monotonic() < deadline
            time.sleep(0.1)
    assert [awkward_site.get(path).status for path in PAGES] == [200] * len(PAGES)


def test_a_missing_store_or_a_taken_port_is_explained(awkward_store, tmp_path):
    with pytest.raises(StoreError, match="no store"):
        befell.serve(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        befell.serve(awkward_store, port=taken.getsockname()[1])


def test_the_parser_is_not_loaded_until_text_is_pasted():
    script = (
        "import sys, befell.api.serve; sys.exit('spacy' in sys.modules or 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_copular_tuple_lists_each_following_relation_once(site):
    page = site.get("/relgram", arg1="<person>", rel="be", arg2="<person>").page
    relations = [each[1].text for each in page.find_class("tuple")]
    assert len(relations) == len(set(relations) - {"be"}) > 0


@pytest.mark.parametrize("listing", ["events", "incidents"])
def test_a_type_may_be_named_by_its_last_level(site, listing):
    whole = total(site.get(f"/{listing}?type=Justice.Arrest-Jail"))
    assert total(site.get(f"/{listing}?type=arrest-jail")) == whole > 0
