"""A paper as an editable Word file, in the usual layout of a 解析版. The paper reader reads it back."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from gaokao_mc.formats.paper.headings import MODERN
from gaokao_mc.reports.explanation import ExplainedOption, Explanation, Run
from gaokao_mc.reports.paper import Paper, Section
from gaokao_mc.reports.tables import xml_safe

_SIZE = 10.5
_BLUE, _RED, _AMBER, _GREY = "1F4E85", "C00000", "855400", "505050"
# name: font, size, colour, left indent and first-line indent in characters, points before
_STYLES = {
    "标题行": ("黑体", 16, "000000", 0, 0, 0),
    "大题": ("黑体", 13, "000000", 0, 0, 16),
    "导语": ("黑体", _SIZE, "000000", 0, 0, 14),
    "阅读材料": ("楷体", _SIZE, "000000", 0, 2, 0),
    "题干": ("宋体", _SIZE, "000000", 0, 0, 10),
    "选项": ("宋体", _SIZE, "000000", 3, -1.7, 0),
    "解析": ("宋体", _SIZE, _BLUE, 0, 0, 2),
    "原文依据": ("楷体", _SIZE, _GREY, 2, 0, 0),
    "提示": ("宋体", 9, _AMBER, 0, 0, 2),
}
_LEADING = ("标题行", "大题", "导语", "题干")
_OTHER_KIND = re.compile("(.+)题，不是现代文阅读$")
_MATERIAL = re.compile(r"(?:材料|文本)[一二三四五六七八九\d][:：]?")


def _blank_document(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = xml_safe(title)[:255], "", ""
    properties.created = properties.modified = datetime.now(UTC)
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.2)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "zh-CN")
    for name, (font, size, colour, left, first, before) in _STYLES.items():
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.quick_style = True
        style.font.name, style.font.size, style.font.color.rgb = (
            "Times New Roman",
            Pt(size),
            RGBColor.from_string(colour),
        )
        style.element.rPr.rFonts.set(qn("w:eastAsia"), font)
        style.element.rPr.rFonts.set(qn("w:hint"), "eastAsia")  # Chinese quotation marks, not Latin ones
        layout = style.paragraph_format
        layout.left_indent, layout.first_line_indent = Pt(left * size), Pt(first * size)
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(0), Pt(size * 1.75)
        layout.keep_with_next = name in _LEADING
    document.styles["标题行"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer, page_number = page.footer.paragraphs[0], OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(page_number)
    return document


class _Writer:
    def __init__(self, title: str) -> None:
        self.document = _blank_document(title)
        # python-docx searches all styles and the whole body for each paragraph that it adds by name.
        self._style_ids = {name: self.document.styles[name].style_id for name in _STYLES}
        self._end = self.document.add_paragraph()

    def add(self, style: str, text: str = "", label: str = "") -> Paragraph:
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._style_ids[style]
        if label:
            paragraph.add_run(label).bold = True
        paragraph.add_run(xml_safe(text))
        return paragraph

    def finish(self) -> Document:
        self.document.element.body.remove(self._end._p)
        return self.document


def _add_marked(paragraph: Paragraph, runs: Iterable[Run]) -> None:
    for run in runs:
        written = paragraph.add_run(xml_safe(run.text))
        if run.mark:
            written.underline = True
            written.font.color.rgb = RGBColor.from_string(_RED)


def _add_option_notes(writer: _Writer, option: ExplainedOption) -> None:
    judged = option.judged
    finding = f"错误，{option.error_name}。{option.sentence}" if judged.error else "正确。"
    writer.add("解析", f"{judged.label}项{finding}").paragraph_format.keep_with_next = bool(judged.evidence)
    if judged.evidence:
        paragraph = writer.add("原文依据", "原文依据：")
        for joint, quote in zip(option.joints, option.quotes, strict=True):
            _add_marked(paragraph, [Run(joint), *(quote if judged.error else [Run("".join(r.text for r in quote))])])


def _add_notes(writer: _Writer, one: Explanation) -> None:
    if one.answer:
        writer.add("解析", one.answer, "【答案】").paragraph_format.keep_with_next = True
    writer.add("解析", label="【解析】").paragraph_format.keep_with_next = True
    if one.caution:
        writer.add("提示", one.caution).paragraph_format.keep_with_next = bool(one.verdict.answer)
    if one.verdict.answer:
        for option in one.options:
            _add_option_notes(writer, option)
        writer.add("解析", f"故选{one.answer}。")


def _add_section(writer: _Writer, section: Section, with_answers: bool) -> None:
    first, last = section.questions[0][0], section.questions[-1][0]
    numbers = f"第{first}题" if first == last else f"{first}～{last}题"
    if section.lines:
        writer.add("导语", f"阅读下面的文字，完成{numbers}。")
    for line in section.lines:
        paragraph = writer.add("阅读材料", line)
        if _MATERIAL.fullmatch(line):
            paragraph.runs[0].bold = paragraph.paragraph_format.keep_with_next = True
    for number, one in section.questions:
        question = one.verdict.question
        writer.add("题干", f"{number}．{' ' * one.stem[:1].isdigit()}{one.stem}")
        for label, text in zip(question.labels, question.options, strict=True):
            writer.add("选项", f"{label}．{text}")
        if with_answers:
            _add_notes(writer, one)


def _kind(section: Section) -> str:
    """The part of the paper that the section stood in, as far as a reason for skipping it or its lack of text tells."""
    found = _OTHER_KIND.match(section.questions[0][1].verdict.question.skipped or "")
    return found[1] if found else MODERN if section.lines else "语言文字运用"


def build_document(paper: Paper) -> Document:
    sections, writer = paper.sections(), _Writer(paper.title)
    writer.add("标题行", paper.title)
    kinds = [_kind(section) for section in sections]
    before = MODERN if set(kinds) == {MODERN} else None
    for kind, section in zip(kinds, sections, strict=True):
        if kind != before or not section.lines:
            writer.add("大题", before := kind)
        _add_section(writer, section, paper.with_answers)
    if paper.with_answers and (disputed := paper.disputed_among(sections)):
        numbers = "、".join(f"第{number}题" for number, _ in disputed)
        writer.add("提示", f"参考答案存疑的题目，最可疑的在前：{numbers}。", "【点睛】")
    return writer.finish()
