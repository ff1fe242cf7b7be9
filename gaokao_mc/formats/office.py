"""What Word and Excel files share: the zip container, and LibreOffice for the older binary kinds."""

import mmap
import os
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from gaokao_mc.formats.sources import OLE_SIGNATURE, Source

DAMAGED = "the file is truncated or damaged; download or save it again"
ENCRYPTED = "the file is encrypted; open it with its password and save a copy without one"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, SyntaxError, ValueError)
"""XML parsers raise subclasses of SyntaxError."""

_SECONDS = 120
_USUAL_PLACES = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")


def check_archive(source: Source, archive: zipfile.ZipFile, limit: int) -> None:
    """Refuse an archive whose parts, pictures aside, are locked or unpack to more than `limit` bytes."""
    parts = [part for part in archive.infolist() if not ("/media/" in part.filename or "/embeddings/" in part.filename)]
    if any(part.flag_bits & 1 for part in parts):
        raise source.error(ENCRYPTED)
    source.check_size(limit, sum(part.file_size for part in parts), "unpacked, the file")


def _holds_stream(source: Source, name: str) -> bool:
    with source.path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(name.encode("utf-16-le")) >= 0


def find_libreoffice() -> str | None:
    search = os.pathsep.join([os.environ.get("PATH", ""), *_USUAL_PLACES])
    return shutil.which("soffice", path=search) or shutil.which("libreoffice", path=search)


@contextmanager
def converted(source: Source, suffix: str) -> Iterator[Source]:
    """A temporary copy of `source` as docx or xlsx."""
    is_binary = source.head().startswith(OLE_SIGNATURE)
    if is_binary and _holds_stream(source, "EncryptedPackage"):
        raise source.error(ENCRYPTED)
    if not (program := find_libreoffice()):
        raise source.error(
            f"reading it needs LibreOffice: install that, or save the file as .{suffix} in Office or WPS"
        )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy = shutil.copyfile(source.path, folder / ("input.doc" if suffix == "docx" else "input.xls"))
        # A profile of its own keeps it apart from any LibreOffice that the user has open.
        command = [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--norestore"]
        if is_binary:  # else LibreOffice would read a damaged file as plain text
            command.append("--infilter=" + ("MS Word 97" if suffix == "docx" else "MS Excel 97"))
        command += ["--convert-to", suffix, "--outdir", name, str(copy)]
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise source.error(f"LibreOffice did not convert it in {_SECONDS} s; save it as .{suffix}") from None
        result = folder / f"input.{suffix}"
        if not result.exists():
            raise source.error(
                f"LibreOffice cannot open it: it is truncated, damaged or encrypted; save it as .{suffix}"
            )
        yield replace(source, path=result)
