"""What is peculiar to the files of public benchmarks. Their other columns are read like any bank's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gaokao_mc.exam import Question
from gaokao_mc.formats.banks.rows import Row
from gaokao_mc.formats.checks import NO_PASSAGE
from gaokao_mc.formats.paper.keys import Key, KeyReader, only_letters
from gaokao_mc.formats.paper.lines import clean_lines, number_lines
from gaokao_mc.formats.paper.questions import paper_questions
from gaokao_mc.formats.paper.structure import Structure
from gaokao_mc.formats.provinces import find_origin
from gaokao_mc.formats.sources import Source

_EMPHASIS = re.compile(r"(?<!_)__([^_]{1,200})__(?!_)")
_JOINT = re.compile(r"(?<=[：！？…])。|(?<=）)。$")
"""AGIEval joins paragraphs with a full stop, even after other punctuation."""


def adapt(row: Row) -> Row:
    """The row without what AGIEval, VGaokao and GCRC add to a plain bank's."""
    values = dict(row.values)
    if "label" in values and "other" in values and "question" in values:  # AGIEval
        other, label = values.pop("other"), values.pop("label")
        source = str(other.get("source") or "") if isinstance(other, dict) else ""
        passage = _EMPHASIS.sub(r"\1", str(values.get("passage") or ""))
        values |= {"passage": _JOINT.sub("\n", passage).strip(), "source": source}
        values |= {"answer": label or values.get("answer"), "question": _EMPHASIS.sub(r"\1", str(values["question"]))}
        if not re.sub(r"材料.|\W", "", passage):
            values["skipped"] = NO_PASSAGE
        return Row(row.place, values, origin=find_origin(source))
    if isinstance(values.get("qas"), list) and "context" in values:  # VGaokao; `correctness` would give the key away
        values["qas"] = [
            {name: value for name, value in question.items() if name != "correctness"}
            for question in values["qas"]
            if isinstance(question, dict)
        ]
    elif values.get("title") in ("null", "") and "question" in values:  # GCRC
        del values["title"]
    else:
        return row
    return replace(row, values=values)


def is_gaokao_bench(row: Row) -> bool:
    return {"question", "category", "year"} <= row.values.keys() and not row.values.keys() & {"options", "passage", "A"}


def gaokao_bench_questions(row: Row, source: Source) -> Iterator[Question]:
    """A row of GAOKAO-Bench is a cut from a paper: a passage and its questions as one text."""
    values = row.values
    structure = Structure(source)
    structure.read(clean_lines(number_lines(str(values["question"]))))
    entries, answer = structure.entries.all, values.get("answer")
    if isinstance(answer, list):
        if len(answer) == len(entries):
            for entry, letters in zip(entries, answer, strict=True):
                entry.keys.append(Key(entry.number, only_letters(str(letters)), "the answer list"))
        elif answer:
            source.report(f"there are {len(answer)} keys for {len(entries)} questions; keys ignored", row.place)
    elif answer:
        keys = list(KeyReader(in_section=False).read(clean_lines(number_lines(str(answer)))))
        structure.entries.give_keys(keys, [(entry.number, entry) for entry in entries], entries)
    origin = find_origin(f"{values['year']} {values['category']}")
    prefix = f"{source.stem}-{values.get('index', row.place.split()[-1])}"
    for question in paper_questions(structure, prefix, row.place):
        yield replace(question, fields=origin)
