import io
import shutil
import struct
import subprocess
import zipfile

import pypdfium2
import pytest
from papers import OPTION_LINES, OPTIONS, PAPER, PASSAGE, STEM

from gaokao_mc.formats import limits, office, read_exam

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
needs_libreoffice = pytest.mark.skipif(not office.find_libreoffice(), reason="LibreOffice is not installed")


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraphs(text, properties=""):
    return "".join(f"<w:p><w:pPr>{properties}</w:pPr>{run(line)}</w:p>" for line in text.split("\n"))


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraphs(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def docx(body, **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>")
        links = "".join(f'<Relationship Id="{name}" Type="x/{name}" Target="{name}"/>' for name in parts)
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, content in parts.items():
            archive.writestr(f"word/{name}", content)
    return data.getvalue()


def assert_is_the_question(path, number=1):
    (question,) = read_exam(path)
    assert (question.passage, question.stem, question.options) == (PASSAGE, STEM, OPTIONS)
    assert question.id.endswith(f"-{number}")


HEAD = paragraphs(PAPER[: PAPER.index("\nA．")])
LABELLED = [f"{label}．{option}" for label, option in zip("ABCD", OPTIONS, strict=True)]
BOX = f"<w:txbxContent>{paragraphs(chr(10).join(LABELLED))}</w:txbxContent>"
HTML = "<html><body>" + "".join(f"<p><span>{line}</span></p>" for line in PAPER.split("\n")) + "</body></html>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_text_encodings(write, encoding):
    assert_is_the_question(write(PAPER.replace("\n", "\r\n"), encoding=encoding))


def test_markdown(write):
    text = "## " + PAPER.replace(f"1．{STEM}", f"![图](a.png)\n\n**1\\. {STEM}**").replace("\nB．", "\n- B．")
    assert_is_the_question(write(text, "paper.md"))


@pytest.mark.parametrize(
    "body",
    [
        HEAD + table(LABELLED[:2], LABELLED[2:]),
        HEAD + table(LABELLED[::2], LABELLED[1::2]),
        HEAD + table(*zip("ABCD", OPTIONS, strict=True)),
        HEAD + table("ABCD", OPTIONS),
        table([PAPER]),
        HEAD + f"<w:p><w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
        "</mc:AlternateContent></w:r></w:p>",
        paragraphs(PAPER).replace(
            "蜜蜂",
            f"</w:t></w:r><w:ins>{run('蜜蜂')}</w:ins><w:del><w:r><w:delText>蝴蝶</w:delText></w:r></w:del>"
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>某网站</w:t></w:r><w:r><w:t>",
        ),
    ],
    ids=["two by two", "down the columns", "letter column", "letter row", "frame", "text box", "tracked changes"],
)
def test_word_layouts(write, body):
    assert_is_the_question(write(docx(body), "paper.docx"))


def test_a_character_that_was_turned_into_a_picture(write):
    picture = bytes(18) + struct.pack("<IHhhHH", 8, 0x0A32, 0, 0, 2, 0) + "的".encode("gbk")
    drawing = '</w:t><v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" r:id="de.wmf"/><w:t>'
    assert_is_the_question(write(docx(paragraphs(PAPER).replace("的", drawing), **{"de.wmf": picture}), "paper.docx"))


def test_word_automatic_numbering(write):
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for level, start, form, text in [(0, 7, "decimal", "%1."), (1, 1, "upperLetter", "%2．")]
    )
    numbering = (
        f'<w:numbering {NAMESPACES}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>'
    )
    listed = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'.format
    items = [paragraphs(stem, listed(0)) + paragraphs("\n".join(OPTIONS), listed(1)) for stem in (STEM, "正确的一项是")]
    questions = read_exam(write(docx(paragraphs(PASSAGE) + "".join(items), numbering=numbering), "paper.docx"))
    assert [(question.id, question.options) for question in questions] == [("paper-7", OPTIONS), ("paper-8", OPTIONS)]


@pytest.mark.parametrize(
    "chunk",
    [HTML, HTML.encode("gbk"), f"MIME-Version: 1.0\nContent-Type: text/html\n\n{HTML}", docx(paragraphs(PAPER)), PAPER],
    ids=["html", "gbk", "mht", "docx", "text"],
)
def test_word_body_stored_as_a_chunk(write, chunk):
    assert_is_the_question(write(docx('<w:altChunk r:id="chunk"/>', chunk=chunk), "paper.docx"))


@needs_libreoffice
def test_old_word_files(write, read, tmp_path):
    source = write(HTML.replace("<body>", '<meta charset="utf-8"><body>'), "paper.html")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [office.find_libreoffice(), profile, "--headless", "--convert-to", "doc:MS Word 97", source.name]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert_is_the_question(write((tmp_path / "paper.doc").read_bytes(), "paper.wps"))
    assert "truncated" in read(write((tmp_path / "paper.doc").read_bytes()[:1500], "cut.doc"))[1][0]


def test_old_word_files_without_libreoffice(write, read, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    assert "needs LibreOffice" in read(write(b"\xd0\xcf\x11\xe0" + bytes(600), "paper.doc"))[1][0]


def pdf(*sheets, turned=False):
    """Each sheet is a list of (x, y, text). The font is one that PDF readers supply."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>"
        "/FontDescriptor<</FontName/STSong-Light/Flags 6/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>>>]>>"
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(sheets)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(sheets)}/Kids[{kids}]>>"]
    for sheet in sheets:
        stream = "0 1 -1 0 400 0 cm\n" * turned
        stream += "\n".join(f"BT/F 10 Tf {x} {y} Td<{text.encode('utf-16-be').hex()}>Tj ET" for x, y, text in sheet)
        box, content = "400 700" if turned else "700 400", len(objects) + 2
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {box}]/Contents {content} 0 R/Resources<</Font<</F{font}>>>>>>"
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize("turned", [False, True])
def test_pdf_with_two_pages_to_a_sheet(write, turned):
    indented = PAPER.replace("城市里", "　　城市里").replace("他们", "　　他们")
    lines = [line[at : at + 22] for line in indented.split("\n") for at in range(0, len(line), 22)]
    sheet = [(20, 300 - 40 * index, character) for index, character in enumerate("密封线")]
    for page, left in enumerate((70, 390)):
        part = lines[:4] if page == 0 else lines[4:]
        sheet += [(left + 10 * line.count("　"), 340 - 16 * row, line.strip()) for row, line in enumerate(part)]
        sheet += [(left + 60, 380, "某某中学高三年级语文月考"), (left + 70, 20, f"语文 第{page + 1}页")]
    assert_is_the_question(write(pdf(sorted(sheet, key=lambda piece: -piece[1]), turned=turned), "paper.pdf"))


def test_pdf_characters_drawn_after_their_line_keep_their_places(write):
    sheet = [(70, 340, "老人说"), (110, 340, "路还长"), (150, 340, "便走了。"), (100, 340, "“"), (140, 340, "”")]
    sheet += [(70, 324 - 16 * row, line) for row, line in enumerate([f"1．{STEM}", *OPTION_LINES.split("\n")])]
    assert read_exam(write(pdf(sheet), "paper.pdf"))[0].passage == "老人说“路还长”便走了。"


def test_a_scan_is_refused_as_a_scan(read, tmp_path):
    document = pypdfium2.PdfDocument.new()
    page, image = document.new_page(600, 800), pypdfium2.PdfImage.new(document)
    image.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pypdfium2.raw.FPDFBitmap_Gray))
    image.set_matrix(pypdfium2.PdfMatrix().scale(600, 800))
    page.insert_obj(image)
    page.gen_content()
    document.save(tmp_path / "scan.pdf")
    assert "is a scan" in read(tmp_path / "scan.pdf")[1][0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.docx", docx(HEAD)[:300], "truncated or damaged"),
        ("cut.xlsx", docx(HEAD)[:300], "truncated or damaged"),
        ("cut.pdf", b"%PDF-1.4\n1 0 obj", "truncated or damaged"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("empty.txt", b"", "empty"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_costs_no_other(write, read, name, content, cause):
    questions, (problem,) = read([write(content, name), write(PAPER)])
    assert f"{name}: " in problem and cause in problem.partition(name)[2]
    assert len(questions) == 1


def test_unpacked_size_is_limited(write, read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_DOCUMENT_BYTES", limits.MB)
    assert "over the limit of 1 MB" in read(write(docx(" " * 2 * limits.MB), "large.docx"))[1][0]
