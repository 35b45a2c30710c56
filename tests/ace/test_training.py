import pytest

from befell.ace.extraction import find_events
from befell.ace.labels import read_labels
from befell.ace.lessons import align
from befell.ace.model import BUNDLED, load_model
from befell.ace.training import raise_cutoffs, train_model
from befell.pipeline.analysis import Analysis
from befell.pipeline.settings import Settings
from befell.records.documents import Document


def aligned(text, events=()):
    document = Document("a", text, fields={"events": list(events)})
    return align(Analysis(document, Settings()), read_labels(document))


def test_a_cutoff_is_raised_for_its_own_type_alone():
    tokens = aligned("Rebels attacked the town and killed two guards.").tokens
    model = raise_cutoffs(load_model(BUNDLED), {"Conflict.Attack": 1.1})
    assert [event.type for event in find_events(tokens, model)] == ["Life.Die"]


@pytest.mark.parametrize(("verb", "inherits"), [("arrested", True), ("praised", False)])
def test_other_types_start_from_the_bundled_weights_if_it_finds_their_triggers(verb, inherits):
    event = {"type": "Mine", "trigger": [7, 7 + len(verb)]}
    base = load_model(BUNDLED)
    documents = [aligned(f"Police {verb} the driver.", [event])]
    model = train_model(documents, [], base=base, on_step=lambda: None).final
    assert (len(model.triggers.index.keys) > len(base.triggers.index.keys) / 2) == inherits
    tokens = aligned("The couple married in June. Rebels shelled the town.").tokens
    assert find_events(tokens, model) == []
