"""What the scorer sees of a document, its sentences and the words that might fill a slot."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from befell.language.wordnet import hypernyms, supersense
from befell.records.entities import Entities
from befell.records.layers import Layers
from befell.records.parses import Matrix, Parse, Vectors
from befell.records.templates import Pattern
from befell.templates.autoslog import Concepts, last_token
from befell.templates.frames import Frames
from befell.templates.scorer.network import Examples, make_examples

NOUNS = ("NOUN", "PROPN")
CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
SIDEWAYS = ("conj", "appos")
LEAD = 2  # sentences
MOST_LISTED = 12  # of a token's neighbours of one kind


class Reading(NamedTuple):
    """A document as the scorer's examples. Candidates for the same word are one bag."""

    layers: Layers
    parse: Parse
    candidates: list[int]  # tokens
    concepts: dict[tuple[int, str], Pattern]  # the surest node for each token and slot
    document: Examples
    sentences: Examples
    words: Examples


def read(layers: Layers, frames: Frames, concepts: Concepts) -> Reading:
    """The examples of one document, which must have at least one token."""
    parse, entities = layers.parse, layers.entities
    lemmas = [lemma.lower() for lemma in parse.lemmas]
    bags: dict[str, list[int]] = defaultdict(list)
    for token in _candidates(layers):
        bags[parse.lowers[token]].append(token)
    candidates = list(itertools.chain(*bags.values()))
    evidence = _roles(layers, frames)
    surest: dict[tuple[int, str], Pattern] = {}
    for node, slot, participant in concepts.hits(frames):
        token = last_token(parse, participant)
        evidence[token].append(f"concept {node.label}")
        surest[token, slot] = max(surest.get((token, slot), node), node, key=lambda n: n.confidence)

    vectors = 5 * word_vectors(layers.vectors, range(len(lemmas)))
    sentences = _sentence_features(layers, lemmas)
    means = np.array([_mean_vector(parse, vectors, tokens) for tokens in parse.sentences])
    verbs = [
        [f"near {lemmas[t]}" for t in tokens if parse.pos[t] == "VERB"][:MOST_LISTED]
        for tokens in parse.sentences
    ]
    rows = (
        [
            *_own_features(parse, entities, lemmas, token),
            *_path_features(parse, entities, lemmas, token),
            *evidence[token],
            *verbs[parse.sentence_of[token]],
            f"occurrence {min(number, 3)} of {min(len(bag), 5)}",
        ]
        for bag in bags.values()
        for number, token in enumerate(bag)
    )
    governors = [governor(parse, token) for token in candidates]
    syntax, naming = layers.vectors.syntax, layers.vectors.naming
    numbers: list[Matrix] = [
        vectors[candidates],
        vectors[governors],
        syntax[candidates] / np.float32(3),
        naming[candidates] / np.float32(4),
    ]
    return Reading(
        layers,
        parse,
        candidates,
        surest,
        make_examples([_document_features(sentences)], means[None, :LEAD].mean(axis=1)),
        make_examples(sentences, means, [len(sentences)]),
        make_examples(rows, np.hstack(numbers), [len(bag) for bag in bags.values()]),
    )


def _candidates(layers: Layers) -> list[int]:
    """The ends of noun phrases and of dates, and nouns that modify others outside a name."""
    parse = layers.parse
    mentions = [m for m in layers.entities.mentions if m.kind != "pronoun"]
    inside = {token for m in mentions for token in range(m.core_first, m.core_stop - 1)}
    nouns = {
        token
        for token, pos in enumerate(parse.pos)
        if pos in NOUNS and (token not in inside or parse.pos[token + 1] not in NOUNS)
    }
    return sorted(nouns | {m.stop - 1 for m in mentions} | {t.stop - 1 for t in layers.times})


def word_vectors(vectors: Vectors, tokens: Sequence[int]) -> Matrix:
    """The tokens' vectors, of unit length; zero for an unknown word."""
    rows = vectors.rows[list(tokens)]
    found = vectors.table[rows] * (rows >= 0)[:, None]
    scaled: Matrix = found / (np.linalg.norm(found, axis=1, keepdims=True) + 1e-6)
    return scaled


def _mean_vector(parse: Parse, vectors: Matrix, tokens: range) -> Matrix:
    content = [token for token in tokens if parse.pos[token] in CONTENT]
    mean: Matrix = vectors[content].sum(axis=0) / (len(content) + 2)
    return mean


def _roles(layers: Layers, frames: Frames) -> dict[int, list[str]]:
    """By token, the roles that it plays, and those that the rest of its chain plays."""
    roles: dict[int, list[str]] = defaultdict(list)
    chains: dict[int, list[str]] = defaultdict(list)
    for clause in frames.predications:
        manner = f"{clause.negated} {clause.hypothetical}"
        for participant in clause.participants:
            role = f"{participant.role} {clause.verb}"
            kind = participant.types[:1]
            found = [f"role {role}", f"role {role} {kind} {participant.named}", f"manner {manner}"]
            roles[last_token(layers.parse, participant)] += found
            chains[participant.cluster].append(f"chain {role}")
    for mention in layers.entities.mentions:
        chains[mention.cluster].append(f"chain word {mention.word.lower()}")
    for mention in layers.entities.mentions:
        roles[mention.stop - 1] += chains[mention.cluster][: 2 * MOST_LISTED]
    for timex in layers.times:
        date = layers.document.date
        age = (date - timex.latest).days if date and timex.latest else None
        roles[timex.stop - 1] += [f"timex {timex.type} {len(timex.value)}", f"age {magnitude(age)}"]
    return roles


def magnitude(number: int | None) -> str:
    """A number's sign and order of magnitude."""
    return "" if number is None else f"{'-' * (number < 0)}{abs(number).bit_length()}"


def _sentence_features(layers: Layers, lemmas: list[str]) -> list[list[str]]:
    parse = layers.parse
    rows = [
        [
            f"position {magnitude(number)}",
            *(lemmas[token] for token in tokens if parse.pos[token] != "PUNCT"),
            *(f"{parse.lowers[t]} {parse.tags[t]}" for t in tokens if parse.pos[t] == "VERB"),
            *(
                f"{lemmas[t]} < {lemmas[governor(parse, t)]}"
                for t in tokens
                if parse.pos[t] in NOUNS
            ),
            *(f"entity {parse.labels[token]}" for token in tokens),
        ]
        for number, tokens in enumerate(parse.sentences)
    ]
    for clause in layers.predications:
        rows[clause.sentence] += [
            f"{clause.verb} {clause.form} {clause.negated or clause.hypothetical}",
            *(f"{clause.verb} {p.role} {p.types[:1]} {p.named}" for p in clause.participants),
        ]
    date = layers.document.date
    for timex in layers.times:
        if date and timex.latest:
            rows[parse.sentence_of[timex.first]].append(
                f"age {magnitude((date - timex.latest).days)}"
            )
    return rows


def _document_features(sentences: list[list[str]]) -> Iterator[str]:
    seen: set[str] = set()
    for number, row in enumerate(sentences):
        yield from (f"again {name}" for name in seen.intersection(row))
        yield from (f"lead {name}" for name in row if number < LEAD)
        seen.update(row)
    yield from seen


def governor(parse: Parse, token: int) -> int:
    """The word that a token depends on, past any list, apposition or preposition."""
    for _ in range(MOST_LISTED):
        if parse.deps[token] not in SIDEWAYS:
            break
        token = parse.heads[token]
    head = parse.heads[token]
    return parse.heads[head] if parse.pos[head] == "ADP" else head


def _own_features(parse: Parse, entities: Entities, lemmas: list[str], token: int) -> Iterator[str]:
    lowers, mention = parse.lowers, entities.at.get(token)
    yield f"word {lowers[token]}"
    yield f"lemma {lemmas[token]}"
    yield f"ending {lowers[token][-3:]}"
    yield f"tag {parse.tags[token]} {parse.labels[token]}"
    yield f"kind {mention and (mention.kind, mention.types[:1], mention.stop - mention.core_first)}"
    yield f"position {magnitude(parse.sentence_of[token])}"
    yield f"sense {supersense(lemmas[token], 'NOUN')}"
    if parse.pos[token] == "NOUN":
        yield from (f"isa {name}" for name in _some_hypernyms(lemmas[token]))
    for offset in (-2, -1, 1, 2):
        if 0 <= token + offset < len(lowers):
            yield f"at {offset} {lowers[token + offset]}"
    yield f"pair {lowers[token - 1] if token else ''} {lowers[token]}"
    yield f"tags {parse.tags[max(token - 1, 0) : token + 2]}"
    first = mention.first if mention else token
    yield from (f"modifier {lemmas[t]}" for t in range(max(first, token - MOST_LISTED), token))
    for child in parse.children[token][:MOST_LISTED]:
        yield f"child {parse.deps[child]} {lemmas[child]}"
        if parse.deps[child] == "prep" and parse.children[child]:
            yield f"below {lemmas[child]} {lemmas[parse.children[child][0]]}"


def _some_hypernyms(lemma: str) -> Sequence[str]:
    """A sample that is the same for all words, as a synset's many names would swamp the rest."""
    return [name for name in hypernyms(lemma, "NOUN") if " " not in name and len(name) % 2 == 0]


def _path_features(
    parse: Parse, entities: Entities, lemmas: list[str], token: int
) -> Iterator[str]:
    """The way up the tree, for three governors."""
    mention = entities.at.get(token)
    kind = (mention.kind, mention.types[:1]) if mention else parse.pos[token]
    yield f"dep {parse.deps[token]}"
    path, below = "", token
    for level in range(3):
        for _ in range(MOST_LISTED):
            if parse.deps[below] not in SIDEWAYS or parse.pos[below] == "VERB":
                break
            yield f"{parse.deps[below]} {level} {lemmas[parse.heads[below]]}"
            below = parse.heads[below]
        above, link = parse.heads[below], parse.deps[below]
        if above == below:
            break
        if parse.pos[above] == "ADP":
            above, link = parse.heads[above], lemmas[above]
        path += f" {link}"
        yield f"up {level} {link} {lemmas[above]}"
        yield f"path {path} {lemmas[above]}"
        yield f"above {lemmas[above]}"
        yield f"typed {kind} {path} {lemmas[above]}"
        yield f"class {path} {supersense(lemmas[above], parse.pos[above])}"
        if level == 0:
            yield f"lexical {lemmas[token]} {link} {lemmas[above]}"
            for sibling in parse.children[above][:MOST_LISTED]:
                if sibling != below and parse.pos[sibling] not in ("PUNCT", "DET"):
                    yield f"sibling {link} {parse.deps[sibling]} {lemmas[sibling]}"
        below = above
