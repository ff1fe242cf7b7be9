"""Word, PDF and text files as lines of text."""

from collections.abc import Iterator

from gaokao_mc.formats import limits
from gaokao_mc.formats.documents.plain import markdown_lines, text_lines
from gaokao_mc.formats.paper.lines import Line, RawLine, clean_lines
from gaokao_mc.formats.sources import Source


def _raw_lines(source: Source, kind: str) -> Iterator[RawLine]:
    if kind in ("text", "markdown"):
        source.check_size(limits.TEXT_BYTES)
        yield from text_lines(source) if kind == "text" else markdown_lines(source)
        return
    source.check_size(limits.DOCUMENT_BYTES)
    if kind == "pdf":
        from gaokao_mc.formats.documents.pdf import pdf_lines

        yield from pdf_lines(source)
        return
    from gaokao_mc.formats.documents.word import word_lines
    from gaokao_mc.formats.office import converted

    if kind == "docx":
        yield from word_lines(source)
    else:
        with converted(source, "docx") as copy:
            yield from word_lines(copy)


def read_lines(source: Source, kind: str) -> list[Line]:
    raw, size = [], 0
    for line in _raw_lines(source, kind):
        raw.append(line)
        size += len(line[0]) + 1
        if size > limits.ARTICLE_CHARACTERS or len(raw) > limits.DOCUMENT_LINES:
            limit = f"{limits.ARTICLE_CHARACTERS:,} characters or {limits.DOCUMENT_LINES:,} lines"
            raise source.error(f"the text is over the limit of {limit}; split the file")
    return clean_lines(raw)
