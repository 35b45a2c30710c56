"""Lay the spaCy model out for the fast parser, once on each machine."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from filelock import FileLock
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.language import Language
from spacy.symbols import IDS, NORM, ORTH
from spacy.tokenizer import Tokenizer
from thinc.api import Model

from befell.errors import ModelError
from befell.language.parser.download import find_model
from befell.language.parser.weights import RELEASE, Decoder, Network, Weights
from befell.records.documents import Json
from befell.records.parses import Matrix

Layer = Model[Any, Any]
# The filter transform of F(4, 3); the encoder applies the other two.
WINOGRAD_FILTER = (
    np.array([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
)
LEXICAL_TABLES = 4  # norm, prefix, suffix and shape; the others hash flags


def convert(folder: Path) -> None:
    """Create `folder`, whole or not at all."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"), tempfile.TemporaryDirectory(dir=folder.parent) as at:
            if not folder.is_dir():
                (scratch := Path(at, "layout")).mkdir()
                _save(_weights(spacy.load(find_model(folder.parent))), scratch)
                scratch.rename(folder)
    except OSError as error:
        raise ModelError(f"Couldn't set {RELEASE} up in {folder.parent}: {error}") from error


def _save(weights: Weights, folder: Path) -> None:
    for name, value in weights._asdict().items():
        if isinstance(value, dict):
            (folder / f"{name}.json").write_text(json.dumps(value), encoding="ascii")
        elif isinstance(value, Network | Decoder):
            for part, array in value._asdict().items():
                np.save(folder / f"{name}.{part}.npy", np.ascontiguousarray(array))
        else:
            np.save(folder / f"{name}.npy", np.ascontiguousarray(value))


def _weights(nlp: Language) -> Weights:
    pipes: dict[str, Any] = dict(nlp.pipeline)
    vectors = np.asarray(nlp.vocab.vectors.data)
    keys, rows = zip(*sorted(nlp.vocab.vectors.key2row.items()), strict=True)
    (tagger,) = _layers(pipes["tagger"].model, "softmax")
    return Weights(
        syntax=_network(pipes["tok2vec"].model, vectors),
        naming=_network(pipes["ner"].model.layers[0], vectors),
        parser=_decoder(pipes["parser"].model),
        recogniser=_decoder(pipes["ner"].model),
        tagger=_parameter(tagger, "W").T,
        tagger_bias=_parameter(tagger, "b"),
        vectors=vectors,
        vector_keys=np.array(keys, np.uint64),
        vector_rows=np.array(rows, np.int32),
        rules=_rules(nlp, pipes),
    )


def _layers(model: Layer, name: str) -> list[Layer]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _parameter(layer: Layer, name: str) -> Matrix:
    return np.asarray(layer.get_param(name))


def _side_by_side(weights: Matrix) -> Matrix:
    """From thinc's (output, piece, input) to (input, piece * output)."""
    return weights.T.reshape(*weights.shape[2:], -1)


def _network(model: Layer, vectors: Matrix) -> Network:
    mixer, *windows = _layers(model, "maxout")
    hashed = _layers(model, "hashembed")
    (static,) = _layers(model, "static_vectors")
    width = static.get_dim("nO")
    mixers = _side_by_side(_parameter(mixer, "W")).astype(float).reshape(-1, width, 3 * width)
    tables = [_parameter(layer, "E") @ mixers[i] for i, layer in enumerate(hashed[:LEXICAL_TABLES])]
    tables.append(vectors @ (_parameter(static, "W").T @ mixers[-1]))
    seeds = [layer.attrs["seed"] for layer in hashed[:LEXICAL_TABLES]]
    sizes = [len(table) for table in tables]
    biases = np.tile(_side_by_side(_parameter(mixer, "b")).astype(float), (2, 1))
    # The flags are "followed by a space" and "is a space", which no token here is.
    for i, flags in zip(range(LEXICAL_TABLES, len(hashed)), ([0, 1], [0, 0]), strict=False):
        biases += hashed[i].predict(np.array(flags, np.uint64)) @ mixers[i]
    taps = np.array([_side_by_side(_parameter(w, "W")).reshape(3, width, -1) for w in windows])
    norms = _layers(model, "layernorm")
    return Network(
        embeddings=np.concatenate(tables).astype(np.float32),
        tables=np.array([np.cumsum([0, *sizes[:-1]]), sizes, [*seeds, 0]], np.int64).T,
        biases=biases.astype(np.float32),
        filters=np.einsum("jt,dtio->djio", WINOGRAD_FILTER, taps).astype(np.float32),
        filter_biases=np.array([_side_by_side(_parameter(w, "b")) for w in windows]),
        gains=np.array([_parameter(norm, "G") for norm in norms]),
        shifts=np.array([_parameter(norm, "b") for norm in norms]),
    )


def _decoder(model: Layer) -> Decoder:
    encoder, lower, upper = model.layers
    narrow = _layers(encoder, "linear")[-1]
    return Decoder(
        narrow=_parameter(narrow, "W").T,
        narrow_bias=_parameter(narrow, "b"),
        features=np.hstack([_side_by_side(slot) for slot in _parameter(lower, "W")]),
        empty=np.array([_side_by_side(slot) for slot in _parameter(lower, "pad")[0]]),
        bias=_side_by_side(_parameter(lower, "b")),
        output=_parameter(upper, "W"),
        output_bias=_parameter(upper, "b"),
    )


def _rules(nlp: Language, pipes: dict[str, Any]) -> Json:
    tokenizer: Any = nlp.tokenizer
    patterns = {
        name: getattr(tokenizer, name).__self__.pattern
        for name in ("prefix_search", "suffix_search", "infix_finditer", "url_match")
    }
    plain = Tokenizer(nlp.vocab, **{name: getattr(tokenizer, name) for name in patterns})
    specials = {
        text: [(token[ORTH], token.get(NORM)) for token in tokens]
        for text, tokens in tokenizer.rules.items()
        if not text.isspace()
    }
    strings = nlp.vocab.strings
    lemmas = pipes["lemmatizer"].lookups
    classes = ("noun", "verb", "adj", "adv", "punct")
    return {
        "patterns": patterns,
        "specials": specials,
        # The pieces that affixes would cut a special case into, to find it inside a longer chunk.
        "special_pieces": [
            [token.text for token in plain(text)]
            for text in specials
            if tokenizer.find_prefix(text)
            or tokenizer.find_infix(text)
            or tokenizer.find_suffix(text)
        ],
        "norms": {
            str(strings.add(word) if isinstance(word, str) else word): norm
            for word, norm in [
                *BASE_NORMS.items(),
                *nlp.vocab.lookups.get_table("lexeme_norm").items(),
            ]
        },
        "symbols": {name: int(number) for name, number in IDS.items()},
        "tags": pipes["tagger"].labels,
        "attributes": pipes["attribute_ruler"].patterns,
        "lemmas": {
            table: {name: lemmas.get_table(f"lemma_{table}").get(name) for name in classes}
            for table in ("index", "exc", "rules")
        },
        **{
            f"{name}_moves": [
                pipes[name].moves.get_class_name(i) for i in range(pipes[name].moves.n_moves)
            ]
            for name in ("parser", "ner")
        },
    }
