"""What the mentions of each cluster say together."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import TypeVar

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from befell.linking.calibration import RECURRING
from befell.linking.places import place_parties
from befell.linking.pool import Pool, full_text
from befell.linking.terms import DIGIT, TERMS, Indices, dot_rows, make_bags
from befell.records.incidents import PLACE, TIME, EventMention, Incident, Party

T = TypeVar("T")
KEYWORDS = 5
LEAST_RARITY = 0.3  # of a keyword
MOST_IN_ROLE = 5
# A filler, date or place needs these shares of the commonest one's mentions, and of all mentions.
LEAST_SUPPORT, LEAST_SHARE = 0.3, 0.08
COUNTED = ""
OPENING = 150  # characters, which leave room for a dateline
LONGEST_SENTENCE = 300  # characters, past which a sentence counts against its mention
COPY_LIKENESS, COPY_SHARE = 0.4, 0.5


def summarise(pool: Pool, labels: Indices) -> Iterator[Incident]:
    """An incident for each cluster of which anything is known, in the order of their labels."""
    keywords = _keywords(pool, labels)
    dates = [pool.articles[owner].date or date.min for owner in pool.owner.tolist()]
    members: defaultdict[int, list[int]] = defaultdict(list)
    for number, label in enumerate(labels.tolist()):
        members[label].append(number)
    for label, numbers in members.items():
        if len(numbers) > 1:
            numbers.sort(key=lambda number: -_telling(pool.mentions[number]))
        mentions = [pool.mentions[number] for number in numbers]
        days = _supported([mention.days for mention in mentions if mention.days], len(mentions))
        places = _supported([mention.place for mention in mentions if mention.place], len(mentions))
        place = min(places, key=lambda place: (place.level, -places[place]), default=None)
        parties = _parties(mentions, [dates[number] for number in numbers])
        if not (place or days or _is_specific(mentions, parties)):
            continue
        written = next((party.name for party in place_parties(parties) if party.named), None)
        yield Incident(
            numbers,
            min(days, key=lambda when: (when.latest - when.earliest, -days[when]), default=None),
            place,
            place.name if place else written,
            place.country if place else None if written else _setting(mentions),
            [party for party in parties if party.role not in (PLACE, TIME)],
            keywords.get(label, []),
        )


def _is_specific(mentions: list[EventMention], parties: list[Party]) -> bool:
    """Whether its parties pick out an occurrence. Any do, but not for "layoffs" or a payment.

    An instance that is neither dated nor placed must be what its article opens with.
    """
    if mentions[0].induced and min(mention.sentence_start for mention in mentions) > OPENING:
        return False
    if mentions[0].kind.startswith(RECURRING) or all(mention.plural for mention in mentions):
        return any(party.named or any(map(str.isdigit, party.name)) for party in parties)
    return bool(parties)


def _setting(mentions: list[EventMention]) -> str | None:
    """The country that most mentions' articles are set in."""
    ((country, count),) = Counter(mention.setting for mention in mentions).most_common(1)
    return country if 2 * count > len(mentions) else None


def _supported(values: list[T], mentions: int) -> dict[T, int]:
    """The counts of the values that are too common among an incident's mentions to be strays."""
    if mentions == 1:
        return dict.fromkeys(values, 1)
    counts = Counter(values)
    least = max(LEAST_SUPPORT * max(counts.values(), default=0), LEAST_SHARE * mentions)
    return {value: count for value, count in counts.items() if count >= least}


def _telling(mention: EventMention) -> float:
    """How well a mention's sentence would stand for its incident."""
    roles = {
        party.role
        for party in mention.parties
        if mention.sentence_start <= party.start < mention.sentence_end
    }
    length = mention.sentence_end - mention.sentence_start
    faults = mention.noun / 2 + length // LONGEST_SENTENCE + min(mention.start / 2000, 1)
    return len(roles) + 2 * mention.confidence - faults


def _parties(mentions: list[EventMention], dates: list[date]) -> list[Party]:
    """Each role's usual names, or else one mention's descriptions: the latest with a count."""
    if len(mentions) == 1:
        return list({party[:2]: party for party in mentions[0].parties}.values())
    roles: defaultdict[str, list[tuple[int, Party]]] = defaultdict(list)
    for number, mention in enumerate(mentions):
        for party in mention.parties:
            roles[party.role].append((number, party))
    found = []
    for fillers in roles.values():
        # Counts differ from report to report, so they support one another.
        votes = _supported([COUNTED if p.count else p.name for _, p in fillers], len(mentions))
        named = {p.name: p for _, p in fillers if p.named and p.name in votes}
        names = sorted(named, key=lambda name: -votes[name])[:MOST_IN_ROLE]
        found += [named[n] for n in names if not any(_shortens(n, other) for other in names)]
        counted = [(dates[n], p.count, n) for n, p in fillers if p.count and not p.named]
        if counted and COUNTED in votes:
            best = max(counted)[-1]
        elif votes and not names:
            best = max(fillers, key=lambda filler: votes.get(filler[1].name, 0))[0]
        else:
            continue
        found += {p.name: p for n, p in fillers if n == best and not p.named}.values()
    return found


def _shortens(name: str, other: str) -> bool:
    return name != other and set(name.split()) < set(other.split())


def _keywords(pool: Pool, labels: Indices) -> dict[int, list[str]]:
    """The words of each cluster's sentences that weigh most in their articles."""
    terms, (rows, near) = pool.terms, pool.near
    ids = terms.ids[near]
    worthy = (
        (pool.vocabulary.rarity[ids] >= LEAST_RARITY)
        & (terms.shapes[near] != DIGIT)
        & (terms.ends[near] - terms.starts[near] > 2)
    )
    rows, near, ids = rows[worthy], near[worthy], ids[worthy]
    each = make_bags(np.arange(len(ids)), ids, len(ids))
    weights = dot_rows(each, np.arange(len(ids)), pool.owner[rows], pool.whole["text"])
    _, firsts, places = np.unique(
        labels[rows] * TERMS + ids, return_index=True, return_inverse=True
    )
    clusters = labels[rows[firsts]]
    order = np.lexsort((-np.bincount(places, weights), clusters))
    best = order[np.arange(len(order)) - np.searchsorted(clusters, clusters) < KEYWORDS]
    text = "\n".join(full_text(article.text, article.title) for article in pool.articles)
    chosen = near[firsts[best]]
    found: defaultdict[int, list[str]] = defaultdict(list)
    columns = clusters[best], terms.starts[chosen], terms.ends[chosen], pool.names[chosen]
    for label, start, end, named in zip(*(column.tolist() for column in columns), strict=True):
        found[label].append(text[start:end] if named else text[start:end].lower())
    return found


def find_copies(pool: Pool, ones: Indices, others: Indices) -> Indices:
    """For each article, the first of those that it shares much of its wording with.

    Two are copies where half of the shorter one's runs of four terms are in the other, as when a
    wire story is cut or updated. Only the given pairs of articles are compared.
    """
    size, terms = len(pool.articles), pool.terms
    alike = (ones != others) & (dot_rows(pool.whole["text"], ones, others) >= COPY_LIKENESS)
    ones, others = ones[alike], others[alike]
    involved = np.zeros(size, np.bool_)
    involved[ones] = involved[others] = True
    at = np.flatnonzero(involved[terms.texts[:-3]])
    runs = terms.ids[at[:, None] + np.arange(4)] @ 1009 ** np.arange(4) % TERMS
    bags = make_bags(terms.texts[at], runs, size)
    bags.data[:] = 1
    lengths = np.diff(bags.indptr)
    same = dot_rows(bags, ones, others) > COPY_SHARE * np.minimum(lengths[ones], lengths[others])
    graph = coo_array((same[same], (ones[same], others[same])), shape=(size, size))
    _, groups = connected_components(graph, directed=False)
    firsts: Indices = np.unique(groups, return_index=True)[1][groups]
    return firsts
