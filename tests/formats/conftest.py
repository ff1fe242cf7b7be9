import pytest

from gaokao_mc.formats import read_exam


@pytest.fixture
def write(tmp_path):
    def write(content, name="paper.txt", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def read():
    """The questions of some files, and the messages about them."""

    def read(paths, **options):
        problems = []
        return read_exam(paths, on_problem=problems.append, **options), [str(problem) for problem in problems]

    return read
