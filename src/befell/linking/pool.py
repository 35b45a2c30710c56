"""Articles and their event mentions as bags of terms, ready to be compared."""

import functools
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from befell.linking.roles import Roles
from befell.linking.terms import (
    DIGIT,
    Indices,
    Terms,
    Vocabulary,
    find_terms,
    make_bags,
    number_values,
    spread,
    weigh,
)
from befell.linking.wording import Wording
from befell.records.incidents import Article, EventMention

LEAD = 50  # terms
SENTENCE, WINDOW = 30, 4  # terms on each side of a trigger
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def full_text(text: str, title: str | None) -> str:
    """The text, with the title after it so that offsets hold."""
    return f"{text}\n{title or ''}"


class Pool:
    """The mentions of some articles, laid out for comparison. They are numbered in order.

    `terms` are those of each article's `full_text`.
    """

    def __init__(self, articles: Sequence[Article], terms: Terms, vocabulary: Vocabulary) -> None:
        self.articles, self.vocabulary = articles, vocabulary
        self.mentions = [mention for article in articles for mention in article.mentions]
        self.owner = np.repeat(np.arange(len(articles)), [len(a.mentions) for a in articles])
        self.kinds = number_values([mention.kind for mention in self.mentions])
        self.chains = _number_chains(self.owner, self.mentions)
        self.wording = Wording(self.mentions)
        self.terms = terms
        self._read_articles(self.terms)
        self._read_sentences(self.terms)
        self.roles = Roles(self.mentions, vocabulary)
        self.local["parties"] = self.roles.bags
        self._read_facts()

    def _vectors(self, rows: Indices, ids: Indices, size: int) -> csr_array:
        return weigh(make_bags(rows, ids, size), self.vocabulary)

    def _read_articles(self, terms: Terms) -> None:
        size = len(self.articles)
        self.firsts = np.searchsorted(terms.starts, terms.offsets)
        place = np.arange(len(terms.ids)) - self.firsts[terms.texts]
        title_starts = terms.offsets[:-1] + [len(article.text) for article in self.articles]
        self.names = self.vocabulary.names(terms)
        parts = {
            "text": slice(None),
            "names": self.names,
            "numbers": terms.shapes == DIGIT,
            "lead": (place < LEAD) | (terms.starts > title_starts[terms.texts]),
            "weekdays": np.isin(terms.ids, _weekdays(), kind="sort"),
        }
        self.whole = {
            name: self._vectors(terms.texts[chosen], terms.ids[chosen], size)
            for name, chosen in parts.items()
        }
        self.told = self.whole["text"].sign()

    def _read_facts(self) -> None:
        """Days are ordinals and places are numbered; what is unknown is not a number."""
        dates = [article.date.toordinal() if article.date else np.nan for article in self.articles]
        self.published = np.array(dates)[self.owner]
        days = [
            [d.toordinal() for d in m.days[:2]] if m.days else [np.nan] * 2 for m in self.mentions
        ]
        self.earliest, self.latest = np.array(days, float).T
        places = [(m.place and m.place.name) or m.village for m in self.mentions]
        self.where = np.where(list(map(bool, places)), number_values(places), np.nan)

    def _read_sentences(self, terms: Terms) -> None:
        size = len(self.mentions)
        spans = np.array([mention[:4] for mention in self.mentions], np.intp).reshape(-1, 4)
        first, stop, opening, close = np.searchsorted(
            terms.starts, spans.T + terms.offsets[self.owner]
        )
        self.place = first - self.firsts[self.owner]
        self.sentence = opening
        rows, near = spread(
            np.maximum(np.minimum(opening, first), first - SENTENCE),
            np.minimum(np.maximum(close, stop), first + SENTENCE),
        )
        self.near = rows, near  # each mention, and the terms of its sentence
        before, after = first[rows] - near, near - stop[rows] + 1
        around = (before > 0) | (after > 0)
        parts = {
            "trigger": ~around,
            "sentence": around,
            "left": (before > 0) & (before <= WINDOW),
            "right": (after > 0) & (after <= WINDOW),
            "window": around & (np.maximum(before, after) <= 2 * WINDOW),
            "near_names": around & self.names[near],
            "near_numbers": around & (terms.shapes[near] == DIGIT),
        }
        self.local = {
            name: self._vectors(rows[chosen], terms.ids[near[chosen]], size)
            for name, chosen in parts.items()
        }


def _number_chains(owners: Indices, mentions: list[EventMention]) -> Indices:
    """For each mention, the first that is known to be of its occurrence."""
    firsts: dict[tuple[int, int, str], int] = {}
    return np.array(
        [
            firsts.setdefault((owner, m.chain, m.kind), number) if m.chain >= 0 else number
            for number, (owner, m) in enumerate(zip(owners.tolist(), mentions, strict=True))
        ]
    )


@functools.cache
def _weekdays() -> Indices:
    return find_terms([WEEKDAYS]).ids
