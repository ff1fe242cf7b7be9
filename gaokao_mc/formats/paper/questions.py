"""Turns what was found in a paper into checked questions."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase as LABELS

from gaokao_mc.exam import Question
from gaokao_mc.formats.checks import NO_OPTIONS, NO_PASSAGE, checked, sorted_key
from gaokao_mc.formats.paper.entries import Entry, Group
from gaokao_mc.formats.paper.headings import MODERN
from gaokao_mc.formats.paper.keys import Proof
from gaokao_mc.formats.paper.structure import Structure
from gaokao_mc.formats.sources import Source
from gaokao_mc.text.answerable import classical_kind, language_kind

_USUAL_OPTIONS = 4
_LONGEST_EXERCISE = 600
"""In characters: the text of language-use items is shorter than a reading passage."""


def is_reading(group: Group) -> bool:
    return group.kind in (MODERN, None)


def _skip_reason(entry: Entry, passage: str) -> str | None:
    group = entry.group
    if not is_reading(group):
        return f"{group.kind}题，不是现代文阅读"
    if not group.parts and not group.instructed and group.kind is None:
        return NO_PASSAGE
    if group.kind is None:  # the headings of Tianjin, Beijing and Shanghai name no kind
        stem = entry.item.stem
        if kind := classical_kind(stem, passage) or (len(passage) < _LONGEST_EXERCISE and language_kind(stem)):
            return f"{kind}，不是现代文阅读"
    return None if any(option not in ("", *LABELS) for option in entry.item.options) else NO_OPTIONS


def _key(entry: Entry, source: Source, place: str, quiet: bool) -> str | None:
    proof = max((key.proof for key in entry.keys), default=Proof.STATED)
    given: dict[str, str] = {}
    for key in entry.keys:
        if key.proof == proof:
            given.setdefault(sorted_key(key.letters), key.where)
    if len(given) > 1 and proof > Proof.LIKELY and not quiet:
        both = " and ".join(f"{letters} ({where})" for letters, where in given.items())
        source.report(f"the keys disagree: {both}; key ignored", place)
    return next(iter(given)) if len(given) == 1 else None


def paper_questions(structure: Structure, prefix: str, place: str | None = None) -> Iterator[Question]:
    """Ids are `prefix` and the printed number. `place` stands for the lines of a paper that is one field of a row."""
    source, entries = structure.source, structure.entries.all
    counts = Counter(len(entry.item.options) for entry in entries if any(entry.item.options))
    fewest = 3 if counts[3] > max(1, counts.total() / 2) else _USUAL_OPTIONS
    passages = {group: group.passage for group in structure.groups}
    uses: Counter[str] = Counter()
    for entry in entries:
        number = str(entry.number) or str(entry.position + 1)
        uses[number] += 1
        where = f"{place or entry.item.place}, question {number}"
        skipped, options = _skip_reason(entry, passages[entry.group]), entry.item.options
        question = Question(
            id=f"{prefix}-{number}" if uses[number] == 1 else f"{prefix}-set{uses[number]}-{number}",
            passage=passages[entry.group],
            stem=entry.item.stem,
            options=options if skipped else options + ("",) * (fewest - len(options)),
            answer=_key(entry, source, where, quiet=bool(skipped)),
            fields=dict(entry.group.origin),
            skipped=skipped,
        )
        if sound := checked(question, source, where):
            yield sound
