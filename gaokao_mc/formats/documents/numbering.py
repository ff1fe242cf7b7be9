"""Word's automatic numbering, which prints numbers and letters that are not in a paragraph's text."""

import re
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element = Any
"""An lxml element."""

_DIGITS = " 一二三四五六七八九"
_FIRST_OF_RUN = {
    "upperLetter": ("A", 26),
    "lowerLetter": ("a", 26),
    "upperRoman": ("Ⅰ", 12),
    "lowerRoman": ("ⅰ", 12),
    "decimalEnclosedCircle": ("①", 20),
    "decimalEnclosedCircleChinese": ("①", 20),
    "decimalEnclosedParen": ("⑴", 20),
}


def value(element: Element | None, path: str) -> str | None:
    """The `w:val` of the descendant at `path`, such as "pPr/pStyle"."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(W + "val")


def _spell(count: int, form: str) -> str:
    first, length = _FIRST_OF_RUN.get(form, ("", 0))
    if 0 < count <= length:
        return chr(ord(first) + count - 1)
    if re.match("chinese|japanese|taiwanese|ideographDigital", form) and 0 < count < 100:
        tens, units = divmod(count, 10)
        return (_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _DIGITS[units]).strip()
    if form == "ideographTraditional" and 0 < count <= 10:
        return "甲乙丙丁戊己庚辛壬癸"[count - 1]
    return f"{count}." if form == "decimalEnclosedFullstop" else str(count)


def _children(root: Element | None, tag: str, key: str) -> dict[str, Element]:
    return {} if root is None else {child.get(W + key): child for child in root.iterfind(W + tag)}


class Numbering:
    """Counts a document's numbered paragraphs; ask for their labels in order."""

    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self.lists = _children(numbering, "num", "numId")
        self.schemes = _children(numbering, "abstractNum", "abstractNumId")
        self.styles = _children(styles, "style", "styleId")
        self.counts: dict[str | None, dict[int, int]] = {}
        self.started: set[tuple[str, int]] = set()

    def _list_of(self, paragraph: Element) -> tuple[str, int]:
        holder, name, level = paragraph, value(paragraph, "pPr/pStyle"), None
        for _ in range(10):  # styles may be based on each other in a circle
            level = level or value(holder, "pPr/numPr/ilvl")
            if (identifier := value(holder, "pPr/numPr/numId")) or name not in self.styles:
                break
            holder = self.styles[name]
            name = value(holder, "basedOn")
        return identifier or "", int(level or 0)

    def _level(self, identifier: str, level: int) -> tuple[Element | None, Element | None]:
        """The level's definition, and the list's override of it."""
        override = _children(self.lists[identifier], "lvlOverride", "ilvl").get(str(level))
        scheme = self.schemes.get(value(self.lists[identifier], "abstractNumId") or "")
        levels = _children(scheme, "lvl", "ilvl") | _children(override, "lvl", "ilvl")
        return levels.get(str(level)), override

    def label(self, paragraph: Element) -> str:
        identifier, level = self._list_of(paragraph) if self.lists else ("", 0)
        if identifier not in self.lists:
            return ""
        definition, override = self._level(identifier, level)
        counts = self.counts.setdefault(value(self.lists[identifier], "abstractNumId"), {})
        restart = value(override, "startOverride") if (identifier, level) not in self.started else None
        self.started.add((identifier, level))
        if restart or level not in counts:
            counts[level] = int(restart or value(definition, "start") or 1)
        else:
            counts[level] += 1
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        if value(definition, "numFmt") in ("bullet", "none"):
            return ""

        def spell(match: re.Match[str]) -> str:
            shown = int(match[1]) - 1
            return _spell(counts.get(shown, 1), value(self._level(identifier, shown)[0], "numFmt") or "")

        label = re.sub(r"%(\d)", spell, value(definition, "lvlText") or "")
        return label + ". " if label.isascii() and label.isalnum() else label
