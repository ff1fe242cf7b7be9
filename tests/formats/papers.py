"""Writes an exam as a paper, in the layouts that papers really have."""

import re
from dataclasses import dataclass

from gaokao_mc.exam import Question

PASSAGE = (
    "城市里的蜜蜂比乡间的更少受农药之害，因为公园和阳台上的花很少喷药。研究者在三年里走访了四十处蜂场。\n"
    "他们发现，花期的长短比花的数量更要紧；只要四季都有花开，蜂群就能平安过冬，产蜜也更稳定。"
)
STEM = "下列对原文的理解，不正确的一项是"
OPTIONS = ("城市的花很少喷药。", "研究者走访了四十处蜂场。", "花的数量比花期更要紧。", "四季有花有助于蜂群过冬。")
OPTION_LINES = "\n".join(f"{label}．{option}" for label, option in zip("ABCD", OPTIONS, strict=True))
PAPER = f"阅读下面的文字，完成1～2题。\n{PASSAGE}\n1．{STEM}（3分）\n{OPTION_LINES}\n2．请简要概括文意。（4分）\n"

CHOICES = {
    "number": ["{}.", "{}．", "{}、", "{}. ", "sub"],
    "label": ["{}.", "{}．", "{}、", "（{}）", "{} ", "wide"],
    "per_line": [1, 2, 4],
    "blank": ["", "（3分）", "（   ）", "（  ）（3分）", "　 　"],
    "keys": ["none", "end", "range", "table", "each", "group", "blank", "twice"],
    "wrap": [0, 28, 38],
    "headings": [True, False],
}


@dataclass(frozen=True)
class Layout:
    number: str = "{}．"
    label: str = "{}．"
    per_line: int = 1
    blank: str = ""
    keys: str = "none"
    wrap: int = 0
    headings: bool = True


def _options(question, layout):
    labels = [
        f"{chr(ord(c) + 0xFEE0)}．" if layout.label == "wide" else layout.label.format(c) for c in question.labels
    ]
    cells = [label + option for label, option in zip(labels, question.options, strict=True)]
    return ["    ".join(cells[at : at + layout.per_line]) for at in range(0, len(cells), layout.per_line)]


def _explanation(question):
    return [
        f"{label}．“{option[:6]}”错，原文并没有这样说。" for label, option in zip("AB", question.options, strict=False)
    ]


def _body(groups, layout, keys):
    lines, count, printed = [], 0, []
    for group_number, group in enumerate(groups, 1):
        is_sub = layout.number == "sub"
        if layout.headings:
            lines.append(f"（{'一二三四五六'[group_number - 1]}）现代文阅读（本题共{len(group) + 1}小题，19分）")
        lines.append(f"{group_number}．（9分）" * is_sub + "阅读下面的文字，完成下面小题。")
        lines += ["　　" + paragraph for paragraph in group[0].passage.split("\n")]
        answers = []
        for sub, question in enumerate([*group, None], 1):
            count += 1
            number = f"（{sub}）" if is_sub else layout.number.format(count)
            if question is None:
                lines.append(f"{number}请结合全文，简要分析作者的观点。（6分）")
                continue
            blank = f"　{question.answer}　" if keys in ("blank", "twice") else layout.blank
            lines += [number + question.stem + blank, *_options(question, layout)]
            answers.append((number, question))
            printed.append((f"{group_number}．{number}" if is_sub else number, question.answer))
            if keys == "each":
                lines += [f"【答案】{question.answer}", "【解析】本题考查理解文意的能力。", *_explanation(question)]
        if keys == "group":
            lines += ["【答案】" + "    ".join(number + question.answer for number, question in answers), "【解析】"]
        if keys in ("group", "twice"):
            lines += ["【考点】现代文阅读．菁优网版权所有", "【分析】"] * (keys == "twice")
            for number, question in answers:
                lines += [f"{number}本题考查筛选信息的能力。", *_explanation(question), f"故选{question.answer}。"]
        if keys == "twice":
            lines += ["答案：", *(number + question.answer for number, question in answers), "【点评】要回到原文比对。"]
    return lines, printed


def _key_section(printed, layout):
    numbers = [re.sub(r"\D", "", number) for number, _ in printed]
    if layout.number != "sub" and layout.keys == "table":
        return ["\t".join(["题号", *numbers]), "\t".join(["答案", *(key for _, key in printed)])]
    if layout.number != "sub" and layout.keys == "range":
        return [f"{number}-{number} {key}" for number, (_, key) in zip(numbers, printed, strict=True)]
    return [f"{number}{key}（原文没有这个意思）" for number, key in printed]


def write_paper(groups: list[list[Question]], layout: Layout) -> str:
    """Each group's questions share a passage, and are followed by an open question."""
    title = "2019年普通高等学校招生全国统一考试（北京卷）"
    lines, printed = _body(groups, layout, "none" if layout.keys == "twice" else layout.keys)
    if layout.keys == "twice":
        lines += [title, "参考答案与试题解析", *_body(groups, layout, "twice")[0]]
    elif layout.keys in ("end", "range", "table"):
        lines += ["参考答案", *_key_section(printed, layout)]
    if layout.wrap:
        lines = [part for line in lines for part in _wrapped(line, layout.wrap)]
    return "\n".join([title, *lines]) + "\n"


def _wrapped(line, width):
    if "\t" in line or "    " in line:
        return [line]
    return [line[at : at + width] for at in range(0, len(line), width)]
