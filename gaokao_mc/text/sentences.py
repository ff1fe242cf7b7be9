"""Split a passage into sentences and clauses, keeping their offsets."""

import re

from gaokao_mc.exam import Span

_CLOSERS = "”’」』）)】"
_SENTENCE_END = re.compile(
    rf"""
      (?: [。！？!?｡]+
        | (?<=[\u4e00-\u9fff]) (?<![一二三四五六七八九十]) [.．] (?![.．\dA-Za-z])  # a dot typed for 。
      ) [。！？!?…{_CLOSERS}]*+ (?: "(?=\s|$) )?+ (?![，,、；;])
    | …+ [”」』] (?![，,、；;。的])
    | \n
    """,
    re.VERBOSE,
)
_CLAUSE = re.compile(r"[^，,；;：:。！？!?\n]+")


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    piece = piece.strip()
    return Span(start, start + len(piece), piece)


def split_sentences(text: str) -> list[Span]:
    """The sentences of a Chinese text. Together they hold every character but white space."""
    sentences = []
    start = 0
    for mark in _SENTENCE_END.finditer(text):
        end = mark.end()
        if end <= start:
            continue
        # A straight quotation mark closes only if one is open in this line.
        if text[end : end + 1] == '"' and text.count('"', text.rfind("\n", 0, end) + 1, end) % 2:
            end += 1
        if text.count("《", start, end) > text.count("》", start, end) and "》" in text[end : end + 20]:
            continue
        sentences.append(_trimmed(text, start, end))
        start = end
    sentences.append(_trimmed(text, start, len(text)))
    return [sentence for sentence in sentences if sentence.text]


def split_clauses(text: str) -> list[Span]:
    """The stretches between commas and stronger marks, without the marks."""
    clauses = (_trimmed(text, *match.span()) for match in _CLAUSE.finditer(text))
    return [clause for clause in clauses if clause.text]
