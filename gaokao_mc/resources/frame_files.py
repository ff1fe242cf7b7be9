"""The files of a frame lexicon: the project's text files, and the official Chinese FrameNet release."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from gaokao_mc.errors import InputError


class FrameFiles(NamedTuple):
    words: list[tuple[str, str]]
    relations: list[tuple[str, str]]
    files: list[Path]


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if "\ufffd" in line:
            raise InputError(str(path), f"line {number}", "not UTF-8: save the file in that encoding")
        if line := line.partition("#")[0].strip():
            yield f"line {number}", line


def read_project_lexicon(folder: Path) -> FrameFiles:
    found = FrameFiles([], [], [*sorted((folder / "frames").glob("*.txt")), folder / "relations.txt"])
    for path in found.files[:-1]:
        for place, line in _lines(path):
            frame, colon, words = line.replace("：", ":").partition(":")
            if not colon:
                raise InputError(str(path), place, "expected 'frame: word word ...'")
            found.words.extend((word, frame.strip()) for word in words.split())
    frames = {frame for _, frame in found.words}
    for place, line in _lines(found.files[-1]):
        names = line.split()
        if len(names) != 3 or not {names[0], names[2]} <= frames:
            raise InputError(str(found.files[-1]), place, "expected 'frame relation frame', with frames that exist")
        found.relations.append((names[0], names[2]))
    return found


def _targets(example: dict[str, Any]) -> Iterator[tuple[str, str]]:
    target = example["target"]
    for span in target if isinstance(target, list) else [target]:
        yield example["text"][span["start"] : span["end"] + 1], example["frame"].strip()


def read_official_release(folder: Path) -> FrameFiles:
    """Words come from the annotated examples. Relations come from FrameNet's file, if it lies beside them."""
    info, examples = folder / "frame_info.json", sorted(folder.glob("cfn-*.json"))
    if not info.is_file() or not examples:
        raise InputError(str(folder), None, "expected frame_info.json and cfn-train.json of the official CFN release")
    framenet = sorted(folder.glob("*frRelation.xml"))
    found = FrameFiles([], [], [info, *examples, *framenet])
    path = info
    try:
        named: dict[str, list[str]] = {}
        for frame in json.loads(info.read_bytes()):
            named.setdefault((frame.get("frame_ename") or "").replace(" ", ""), []).append(frame["frame_name"].strip())
        for path in examples:
            found.words.extend(
                pair for row in json.loads(path.read_bytes()) if row.get("frame") for pair in _targets(row)
            )
        for path in framenet:
            for link in ElementTree.parse(path).iterfind(".//{*}frameRelation"):
                lower, upper = (named.get(link.attrib[end], ()) for end in ("subFrameName", "superFrameName"))
                found.relations.extend((one, other) for one in lower for other in upper)
    except (ValueError, KeyError, TypeError, AttributeError, ElementTree.ParseError) as error:
        raise InputError(str(path), None, f"not as in the official release ({error!r})") from error
    return found
