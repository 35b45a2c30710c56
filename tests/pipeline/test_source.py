from befell.pipeline.plan import STAGES
from befell.pipeline.source import PACKAGE, source_files


def files_of(name):
    (stage,) = (stage for stage in STAGES if stage.name == name)
    return {path.relative_to(PACKAGE).as_posix() for path in source_files(stage.code)}


def test_a_stage_is_decided_by_what_it_imports_however_indirectly():
    assert {"timex/grammar/dates.py", "language/numbers.py", "data/tense.npz"} <= files_of("times")
    assert {"templates/matching.py", "records/schemas.py"} <= files_of("instances")


def test_and_by_nothing_else():
    assert not any(file.startswith(("ace/", "store/", "linking/")) for file in files_of("times"))
    assert files_of("parse") == set()


def test_every_pattern_names_a_file():
    assert all(any(PACKAGE.glob(pattern)) for stage in STAGES for pattern in stage.code)
