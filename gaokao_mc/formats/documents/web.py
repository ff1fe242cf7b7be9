"""The HTML and MHT that download sites embed in a Word file as its body."""

import email
import email.policy
import re

import chardet
import lxml.html

_BLOCKS = ("p", "div", "br", "li", "tr", "table", "h1", "h2", "h3", "h4", "h5", "h6")


def decode(data: bytes) -> str:
    return data.decode(chardet.detect(data, prefer_superset=True)["encoding"] or "utf-8", "replace")


def html_paragraphs(data: bytes) -> list[str]:
    if re.match(rb"(?i)\s*(?:MIME-Version|Content-Type|From):", data):
        body = email.message_from_bytes(data.lstrip(), policy=email.policy.default).get_body(("html", "plain"))
        payload = body.get_payload(decode=True) if body else None
        data = payload if isinstance(payload, bytes) else b""
    markup = re.sub(r"[\t\r\n]+", " ", re.sub(r"^\s*<\?xml[^>]*>", "", decode(data)))
    root = lxml.html.document_fromstring(markup + "<p></p>")
    for hidden in list(root.iter("head", "script", "style", "rt")):
        hidden.drop_tree()
    for items in root.iter("ol"):
        start = int(items.get("start", "1"))
        for count, item in enumerate(items.iterfind("li"), start):
            item.text = f"{chr(64 + count) if items.get('type') == 'A' else count}. {item.text or ''}"
    for block in root.iter(*_BLOCKS):
        cell = block.getparent()
        if cell.tag not in ("td", "th") or len(cell) > 1:
            block.text, block.tail = "\n" + (block.text or ""), "\n" + (block.tail or "")
    for cell in root.iter("td", "th"):
        cell.tail = "\t"
    return [line for line in root.text_content().split("\n") if line.strip()]
