"""Writes an output file whole or not at all, and never over an input."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gaokao_mc.errors import UsageError
from gaokao_mc.formats.sources import STANDARD_INPUT, Paths, as_paths, files_in


def _is_input(path: Path, given: Path) -> bool:
    with suppress(OSError, ValueError):  # a missing input is reported when it is read
        if str(given) == STANDARD_INPUT:
            return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        return any(file.exists() and path.samefile(file) for file in (files_in(given) if given.is_dir() else [given]))
    return False


def check_output(path: str | Path, inputs: Paths) -> None:
    """Raise `UsageError` if `path` is one of the files that `inputs` name, or cannot be written."""
    target = Path(os.path.realpath(path))
    try:
        if target.is_dir():
            raise UsageError(f"cannot write {path}: it is a folder; name a file")
        if target.is_file() and any(_is_input(target, given) for given in as_paths(inputs)):
            raise UsageError(f"cannot write {path}: it is one of the inputs; choose another name")
        if not target.parent.is_dir():
            raise UsageError(f"cannot write {path}: the folder {Path(path).parent} does not exist")
        needed = [] if _is_stream(Path(path)) else [target.parent]
        if not all(os.access(place, os.W_OK) for place in [*needed, target] if place.exists()):
            raise UsageError(f"cannot write {path}: permission denied")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


@contextmanager
def atomic_output(path: str | Path, inputs: Paths) -> Iterator[Path]:
    """Yield a temporary path with the same name, which replaces `path` if the block ends without an error."""
    check_output(path, inputs)
    if _is_stream(Path(path)):
        yield Path(path)
        return
    target = Path(os.path.realpath(path))
    try:
        # The folder is hidden, so a run that reads the folder around it does not read its own output.
        with tempfile.TemporaryDirectory(prefix=".gaokao-mc-", dir=target.parent) as folder:
            temporary = Path(folder, Path(path).name)
            yield temporary
            if temporary.exists():
                if target.exists():
                    shutil.copymode(target, temporary)
                temporary.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror or error}") from error
