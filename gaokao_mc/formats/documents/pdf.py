"""The text layer of a PDF file, as pieces of text with their places on the page."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gaokao_mc.formats import limits
from gaokao_mc.formats.documents.page_layout import Page, Piece, lay_out
from gaokao_mc.formats.office import DAMAGED, ENCRYPTED
from gaokao_mc.formats.paper.lines import RawLine
from gaokao_mc.formats.sources import Source

Box = tuple[float, float, float, float]

_SCAN = "is a scan, with no text layer; run it through OCR (WPS and Acrobat can), or use the Word file"
_FEWEST_CHARACTERS = 40
"""A scanned page may still carry a watermark or a page number as text."""


def _turn(text_page: pdfium.PdfTextPage, index: int) -> int | None:
    """By how many right angles a character is turned; None for a slanted one, as in a watermark."""
    turns = raw.FPDFText_GetCharAngle(text_page, index) / (math.pi / 2)
    return round(turns) % 4 if abs(turns - round(turns)) < 0.25 else None


def _upright(box: Box, turn: int) -> Box:
    left, bottom, right, top = box
    for _ in range(turn):
        left, bottom, right, top = -top, left, -bottom, right
    return left, bottom, right, top


def _read_page(page: pdfium.PdfPage) -> Page:
    with closing(page.get_textpage()) as text_page:
        count, handle, box = text_page.count_chars(), text_page.raw, raw.FS_RECTF()
        turns = Counter(_turn(handle, index) for index in range(0, count, 7))
        turn = max(range(4), key=turns.__getitem__)
        rows: list[list[tuple[Piece, bool]]] = []
        spaced = False
        for index in range(count):
            character = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
            if character.isspace():
                spaced = character not in "\r\n" or spaced
                continue
            if _turn(handle, index) != turn:
                continue
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            left, bottom, right, top = _upright((box.left, box.bottom, box.right, box.top), turn)
            piece = Piece("-" if character == "\x02" else character, left, right, (top + bottom) / 2, top - bottom)
            if not (rows and rows[-1][-1][0].is_level_with(piece)):
                rows.append([])
            rows[-1].append((piece, spaced))
            spaced = False
    pieces: list[Piece] = []
    for row in rows:  # characters in a second font, often quotation marks, may be drawn after the rest of their line
        for piece, spaced in sorted(row, key=lambda entry: entry[0].left + entry[0].right):
            if not (pieces and pieces[-1].absorb(piece, spaced)):
                pieces.append(piece)
    for piece in pieces:  # characters outside the basic plane come as two halves
        piece.text = piece.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    _, bottom, _, top = _upright(page.get_bbox(), turn)
    return Page(pieces, bottom, top)


def _is_scan(page: pdfium.PdfPage, text: Page) -> bool:
    if sum(len(piece.text) for piece in text.pieces) >= _FEWEST_CHARACTERS:
        return False
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 2


def pdf_lines(source: Source) -> Iterator[RawLine]:
    pages, scans = [], []
    try:
        with closing(pdfium.PdfDocument(source.path)) as document:
            if len(document) > limits.PAGES:
                raise source.error(f"it has {len(document):,} pages, over the limit of {limits.PAGES:,}; split it")
            for number, page in enumerate(document, 1):
                with closing(page):
                    pages.append(_read_page(page))
                    if _is_scan(page, pages[-1]):
                        scans.append(number)
    except pdfium.PdfiumError as error:
        raise source.error(ENCRYPTED if "password" in str(error).lower() else DAMAGED) from error
    if len(scans) == len(pages) or not any(page.pieces for page in pages):
        raise source.error(f"the PDF {_SCAN}")
    for number in scans:
        source.report(f"the page {_SCAN}", f"page {number}")
    yield from lay_out(pages)
