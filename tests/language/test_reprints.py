import numpy as np

from befell.language.reprints import find_originals, sketch


def test_copies_share_an_original_and_other_stories_do_not(stories):
    texts = [story["text"].lower().split() for story in stories[:60]]
    long = [word for text in texts[:5] for word in text]
    texts += [long, [*long[:200], "updated", *long[201:], "more", "follows"], texts[9], []]
    originals = find_originals(np.array([sketch(text) for text in texts]))
    assert originals.tolist() == [*range(60), 60, 60, 9, 63]
