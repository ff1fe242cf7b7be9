"""Text and Markdown files."""

import html
import re
from collections.abc import Iterator

from gaokao_mc.formats.paper.lines import RawLine
from gaokao_mc.formats.sources import NOT_TEXT, UNDECODED, Source

_RULE = re.compile(r"\s*(?:[-=*]\s*){3,}|\s*\|[\s:|-]*-[\s:|-]*|\s*```.*")
_BLOCK_MARK = re.compile(r"^\s{0,8}(?:#{1,6}\s+|>\s?|[-*+]\s+(?:\[[ xX]\]\s+)?)+")
_MARKUP = re.compile(r"!\[[^\]]{0,200}\]\([^)]{0,2000}\)|</?(?:u|b|i|em|strong|sup|sub|span|p|div|center|img)\b[^<>]*>")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\((?:https?:|#)[^)]{0,2000}\)")
_EMPHASIS = re.compile(r"(?<![\\_*])(\*{1,3}|__|`)(?=[^\s_*])([^*_`]{1,2000}?)\1(?![_*])")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~]|$)")


def text_lines(source: Source) -> Iterator[RawLine]:
    with source.open_text() as file:
        damaged = 0
        for number, line in enumerate(file, 1):
            if UNDECODED.search(line) and (damaged := damaged + 1) == 1:
                source.report(NOT_TEXT, f"line {number}")
            yield UNDECODED.sub("\ufffd", line.rstrip("\n")), f"line {number}"


def markdown_lines(source: Source) -> Iterator[RawLine]:
    for line, place in text_lines(source):
        if len(line) < 1000 and _RULE.fullmatch(line):
            continue
        text = _MARKUP.sub("", _BLOCK_MARK.sub("", line))
        if text.lstrip().startswith("|"):
            text = "\t".join(cell.strip() for cell in text.strip().strip("|").split("|"))
        text = _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))
        yield html.unescape(re.sub(r"<br ?/?>", "\n", text)), place
