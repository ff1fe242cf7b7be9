"""The text of a .docx file in reading order, as Word shows it with all changes accepted."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from gaokao_mc.formats import limits
from gaokao_mc.formats.documents import metafile
from gaokao_mc.formats.documents.numbering import Element, Numbering, W, value
from gaokao_mc.formats.office import DAMAGED, ZIP_ERRORS, check_archive
from gaokao_mc.formats.paper.lines import RawLine
from gaokao_mc.formats.sources import Source

_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_PICTURES = {
    "{http://schemas.openxmlformats.org/drawingml/2006/main}blip": _RELATIONSHIP_ID.removesuffix("id") + "embed",
    "{urn:schemas-microsoft-com:vml}imagedata": _RELATIONSHIP_ID,
}
"""The attribute by which each kind of picture names its file."""
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_TEXTS = {W + "t", "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"}
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_UNSEEN = {W + "del", W + "moveFrom", W + "pPr", W + "rPr", W + "rt", _FALLBACK}
_STRICT = (
    (b"http://purl.oclc.org/ooxml/wordprocessingml/main", W[1:-1].encode()),
    (b"http://purl.oclc.org/ooxml/officeDocument/relationships", _RELATIONSHIP_ID[1:-3].encode()),
)
_DEEPEST_CHUNK = 2


def _is_hidden(run: Element) -> bool:
    """Download sites hide their names in runs that are invisible, or white and tiny."""
    style = run.find(W + "rPr")
    if style is None:
        return False
    if style.find(W + "vanish") is not None and value(style, "vanish") not in ("0", "false"):
        return True
    return value(style, "sz") in ("1", "2", "3", "4") and (value(style, "color") or "").upper() == "FFFFFF"


class _Document:
    def __init__(self, source: Source, archive: zipfile.ZipFile, depth: int = 0) -> None:
        self.source, self.archive, self.depth = source, archive, depth
        check_archive(source, archive, limits.UNPACKED_DOCUMENT_BYTES)
        main = [target for kind, target in self._relationships("").values() if kind == "officeDocument"]
        self.main = main[0] if main else "word/document.xml"
        self.related = self._relationships(self.main)
        parts = {"numbering": "word/numbering.xml", "styles": "word/styles.xml", **dict(self.related.values())}
        self.numbering = Numbering(self._xml(parts["numbering"]), self._xml(parts["styles"]))

    def _read(self, name: str) -> bytes:
        self.source.check_size(
            limits.UNPACKED_DOCUMENT_BYTES, self.archive.getinfo(name).file_size, "unpacked, the file"
        )
        return self.archive.read(name)

    def _xml(self, name: str) -> Element | None:
        if name not in self.archive.namelist():
            return None
        data = self._read(name)
        for strict, usual in _STRICT:
            data = data.replace(strict, usual)
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True))

    def _relationships(self, part: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(part)
        root = self._xml(posixpath.join(folder, "_rels", name + ".rels"))
        return {
            link.get("Id"): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in ([] if root is None else root)
        }

    def paragraphs(self) -> Iterator[str]:
        root = self._xml(self.main)
        if root is None or root.tag != W + "document":
            raise self.source.error("it is not a Word document; if it is an archive, unpack it first")
        return self._blocks(root)

    def _blocks(self, parent: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == W + "p":
                yield from self._paragraph(child)
            elif child.tag == W + "tr":
                yield from self._row(child)
            elif child.tag == W + "altChunk":
                yield from self._chunk(self._read(self.related[child.get(_RELATIONSHIP_ID)][1]))
            elif child.tag not in _UNSEEN:
                yield from self._blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        boxes: list[Element] = []
        text = "".join(self._inline(paragraph, boxes))
        if text or paragraph.find(f"{W}pPr/{W}rPr/{W}del") is None:
            yield self.numbering.label(paragraph) + text
        for box in boxes:
            yield from self._blocks(box)

    def _inline(self, parent: Element, boxes: list[Element]) -> Iterator[str]:
        for child in parent:
            if child.tag in _TEXTS:
                yield child.text or ""
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag in _PICTURES:
                yield self._picture_text(child.get(_PICTURES[child.tag]))
            elif child.tag == W + "txbxContent":
                boxes.append(child)
            elif child.tag == W + "instrText":  # older papers set a dot under a character with an equation field
                yield from re.findall(r"(?i)eq\s*\\o[^(]{0,10}\(([\u4e00-\u9fff]+),", child.text or "")
            elif child.tag not in _UNSEEN and not (child.tag == W + "r" and _is_hidden(child)):
                yield from self._inline(child, boxes)

    def _picture_text(self, identifier: str) -> str:
        part = self.archive.NameToInfo.get(self.related.get(identifier, ("", ""))[1])
        if part and part.filename.lower().endswith(".wmf") and part.file_size <= metafile.LARGEST_BYTES:
            return metafile.metafile_text(self.archive.read(part))
        return ""

    def _row(self, row: Element) -> Iterator[str]:
        """A row of one-line cells is one line; a table that only frames the text gives its paragraphs in turn."""
        if row.find(f"{W}trPr/{W}del") is not None:
            return
        cells = [
            [text for text in self._blocks(cell) if text.strip()] for cell in row if cell.tag in (W + "tc", W + "sdt")
        ]
        if all(len(cell) <= 1 and len("".join(cell)) < 300 for cell in cells):
            yield "\t".join("".join(cell).strip() for cell in cells)
        else:
            yield from (text for cell in cells for text in cell)

    def _chunk(self, data: bytes) -> Iterator[str]:
        from gaokao_mc.formats.documents.web import decode, html_paragraphs

        if data.startswith(b"PK") and self.depth < _DEEPEST_CHUNK:
            yield from _Document(self.source, zipfile.ZipFile(io.BytesIO(data)), self.depth + 1).paragraphs()
        elif data.startswith((b"{\\rtf", b"PK")):
            raise self.source.error("its body is embedded in a form that only Word reads; save it again in Word or WPS")
        elif re.search(rb"(?i)<(?:html|body|p|div)\b|MIME-Version", data[:4000].replace(b"\0", b"")):
            yield from html_paragraphs(data)
        else:
            yield from decode(data).splitlines()


def word_lines(source: Source) -> Iterator[RawLine]:
    try:
        with zipfile.ZipFile(source.path) as archive:
            for number, text in enumerate(_Document(source, archive).paragraphs(), 1):
                yield text, f"paragraph {number}"
    except (*ZIP_ERRORS, RecursionError) as error:
        raise source.error(DAMAGED) from error
