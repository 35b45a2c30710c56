import pytest

from befell.readers.inputs import read_inputs


@pytest.fixture
def read(tmp_path):
    """Writes a file and returns all that is read from it."""

    def write_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_inputs(path, **options))

    return write_and_read
