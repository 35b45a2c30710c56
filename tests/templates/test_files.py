import errno

import pytest
from hypothesis import given
from hypothesis import strategies as st

from befell.errors import BefellError, InputError
from befell.records.templates import Pattern, Slot, Template, Triple
from befell.templates.files import load_template, save_template


@pytest.mark.parametrize("name", ["launch", "succession", "terrorism"])
def test_bundled_templates_are_saved_as_they_are(tmp_path, name):
    template = load_template(name)
    save_template(template, tmp_path / "copy.toml")
    copy = load_template(tmp_path / "copy.toml")
    assert copy == template
    assert (copy.scorer or {}).keys() == (template.scorer or {}).keys()


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_names_and_descriptions_survive(tmp_path_factory, name, description):
    pattern = Pattern(regex=Triple(filler=r"\d+'"), slot=name, name=description)
    part = Template(name, (Slot(name, answers=(description,)),), (pattern,), description)
    template = Template(name, parts=(part,))
    path = tmp_path_factory.getbasetemp() / "any.toml"
    save_template(template, path, overwrite=True)
    assert load_template(path) == template


def test_nothing_is_overwritten_unasked(tmp_path):
    (tmp_path / "mine.npz").write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        save_template(load_template("terrorism"), tmp_path / "mine.toml")
    assert [path.name for path in tmp_path.iterdir()] == ["mine.npz"]


def test_a_failed_save_leaves_the_earlier_files(tmp_path, monkeypatch):
    def fill_the_disk(file, **_):
        file.write(b"part")
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = {tmp_path / "mine.toml": "rules", tmp_path / "mine.npz": "weights"}
    for path, text in earlier.items():
        path.write_text(text)
    monkeypatch.setattr("numpy.savez_compressed", fill_the_disk)
    with pytest.raises(BefellError, match="No space"):
        save_template(load_template("terrorism"), tmp_path / "mine.toml", overwrite=True)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == earlier


def test_a_path_may_start_at_home_and_name_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    save_template(load_template("launch"), "~/new/mine.toml")
    assert (tmp_path / "new" / "mine.toml").is_file()
    assert load_template("~/new/mine.toml") == load_template("launch")


SLOT = "[slots]\nVictim = {}\n[[patterns]]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = launch", r"not TOML.*line 1"),
        ("nmae = 'x'", "no setting 'nmae'. Did you mean 'name'"),
        ("[slots]\nA = { required = 'yes' }", "slot A: `required` must be true or false"),
        ("[slots]\nA = { fill = 'dat' }", "slot A: .*Did you mean 'date'"),
        ("[slots]\nA = { fill = 'set' }", "slot A: .*`values`"),
        ("[slots]\nA = { types = ['people'] }", "slot A: .*no semantic type"),
        ("[slots]\nA = { fill = 'index', part = 'b' }", r"slot A: There is no \[parts.b\]"),
        ("[patterns]\nclause = '* kill *'", r"double brackets"),
        (SLOT + "clause = '* kill {Victm}'", "pattern 1 .*Did you mean 'Victim'"),
        (SLOT + "clause = '* kill *'\nenabled_by = 'pasive'", "Did you mean 'passive'"),
        (SLOT + "slot = 'Victim'", "pattern 1 .*exactly one"),
        (SLOT + "slot = 'Victim'\nregex = { filler = '(' }", "pattern 1 .*missing"),
        (SLOT + "slot = 'Victim'\ntokens = { filler = '[Pose: V]' }", "Did you mean 'POS'"),
        (SLOT + "slot = 'Victim'\ntokens = { filler = '[POS: V' }", "don't pair up"),
        ("[[parts.b.patterns]]\nclause = 'kill'", "part b, pattern 1"),
        ("scorer = 'gone.npz'", "missing or damaged"),
    ],
)
def test_a_mistake_has_its_place_and_remedy(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=message) as caught:
        load_template(path)
    assert str(caught.value).startswith(str(path))


def test_an_unknown_name_lists_the_bundled_ones():
    with pytest.raises(InputError, match="launch, succession, terrorism"):
        load_template("lunch")
