import hashlib

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from befell.errors import ModelError
from befell.language.layout import LONGEST_PASSAGE, find_passages
from befell.language.parser import download, lexicon
from befell.language.parser.hashing import hash_strings
from befell.language.parser.tokenizer import Tokenizer
from befell.language.parser.weights import MODEL, cache_folder, load_weights
from befell.language.parsing import Parser, load_parser

AWKWARD = [
    "I can't say, but they're gonna leave; let's go, y'all, ain't that so?",
    "The U.S.-led talks (see www.example.org/a?b=1) cost $3.5bn--Mr. Ruiz said so at 5p.m.:)",
    "There is a man whom the bill that we passed last year was meant for.",
    "“Über-cool cafés,” she wrote… 10km/h, and/or 1,200.50 € ★ VERB IS_ALPHA nsubj.",
]


@pytest.fixture(scope="module")
def model_folder():
    load_weights()
    return download.find_model(cache_folder())


@pytest.fixture(scope="module")
def nlp(model_folder):
    return spacy.load(model_folder)


def test_output_equals_stock_spacy(nlp, stories):
    texts = [story["text"] for story in stories[::3]] + AWKWARD
    texts = [text for text in texts if len(find_passages(text)) == 1]
    assert len(texts) > 80
    for doc in nlp.pipe(texts):
        parse, vectors = load_parser().parse(doc.text)
        assert list(zip(parse.words, parse.starts, strict=True)) == [(t.text, t.idx) for t in doc]
        assert parse.tags == [t.tag_ for t in doc]
        assert parse.pos == [t.pos_ for t in doc]
        assert parse.lemmas == [t.lemma_ for t in doc]
        assert parse.deps == [t.dep_ for t in doc]
        assert parse.heads == [t.head.i for t in doc]
        assert parse.labels == [t.ent_type_ for t in doc]
        assert parse.names == [range(e.start, e.end) for e in doc.ents]
        assert parse.sentences == [range(s.start, s.end) for s in doc.sents]
        np.testing.assert_allclose(vectors.syntax, doc.tensor, atol=1e-3)


PIECES = """U.S. Mr. don't cat Dog 5 km 's - -- . , ( ) " / : $ … é a.m.""".split()  # noqa: SIM905


@given(
    st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), max_size=30)
)
def test_chunks_are_split_as_spacy_splits_them(nlp, chunks):
    tokenizer = Tokenizer(load_weights().rules)
    for chunk in chunks:
        assert [word for word, _ in tokenizer.split(chunk)] == [
            t.text for t in nlp.tokenizer(chunk)
        ]


@given(st.text(st.characters(exclude_characters="\n", codec="utf-8"), min_size=1))
def test_hashes_are_spacys(text):
    assert hash_strings([text]).tolist() == [spacy.strings.hash_string(text)]


@given(
    st.text(
        st.sampled_from(list("aB .!\n\r\t\0\u00a0\u2028\x1c-ßİﬁ😀")) | st.characters(codec="utf-8")
    )
)
def test_tokens_cover_the_users_own_characters(text):
    for variant in (text, f"THE ARMY ATTACKED {text.upper()} ON MONDAY"):
        parse, _ = load_parser().parse(variant)
        pieces = [variant[a:b] for a, b in zip(parse.starts, parse.ends, strict=True)]
        assert "".join(pieces) == "".join(variant.split())
        assert list(map(len, pieces)) == list(map(len, parse.words))
        assert [t for sentence in parse.sentences for t in sentence] == list(range(len(pieces)))


def test_a_parse_depends_on_nothing_read_before(stories, monkeypatch):
    text = stories[7]["text"]
    alone, vectors = Parser(MODEL).parse(text)
    monkeypatch.setattr(lexicon, "CAPACITY", 300)
    parser = Parser(MODEL)
    for story in stories[:20]:
        parser.parse(story["text"])
    assert parser.parse(text)[0] == alone
    assert np.array_equal(parser.encode(text).naming, vectors.naming)


def test_capitals_are_truecased_and_spans_stay_the_users():
    text = "GUERRILLAS BOMBED THE U.S. EMBASSY IN LIMA ON MONDAY. THE POLICE ARRESTED JOHN SMITH."
    parse, _ = load_parser().parse(text)
    assert parse.words[:3] == ["Guerrillas", "bombed", "the"]
    names = {parse.span(n.start, n.stop)["text"]: parse.labels[n.start] for n in parse.names}
    assert names.items() >= {"LIMA": "GPE", "MONDAY": "DATE", "JOHN SMITH": "PERSON"}.items()


def test_a_text_with_no_sentence_ends_has_bounded_sentences():
    parse, _ = load_parser().parse("and the man walked on " * 1500 + "!" * 9000)
    lengths = [parse.ends[s.stop - 1] - parse.starts[s.start] for s in parse.sentences]
    assert max(lengths) <= LONGEST_PASSAGE


def test_a_named_pipeline_runs_stock_with_the_same_result(model_folder, stories):
    text = "LIMA (AP) -- " + stories[0]["text"] + "\n\n" + AWKWARD[0]
    assert Parser(str(model_folder)).parse(text)[0] == load_parser().parse(text)[0]


def test_an_unknown_pipeline_says_how_to_install_it():
    with pytest.raises(ModelError, match="spacy download en_core_web_none"):
        Parser("en_core_web_none")


def test_a_download_with_the_wrong_digest_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(download.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(download, "_fetch", lambda: b"not the model")
    with pytest.raises(ModelError, match=hashlib.sha256(b"not the model").hexdigest()):
        download.find_model(tmp_path)
    assert not list(tmp_path.iterdir())


def test_offline_the_message_says_what_to_install(tmp_path, monkeypatch):
    async def offline(*arguments):
        raise OSError("no route")

    monkeypatch.setattr(download.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(download, "download_to_writer", offline)
    with pytest.raises(ModelError, match=r"no route.*spacy download en_core_web_md"):
        download.find_model(tmp_path)
