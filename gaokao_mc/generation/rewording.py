"""Edits that change a statement's wording and keep its meaning."""

import re
from collections.abc import Iterator

from gaokao_mc.generation import grammar, lexicon
from gaokao_mc.generation.edits import Edit
from gaokao_mc.generation.wording import Wording

_ORDERED = re.compile("分别|依次|先后|顺序|[前后]者|[从由到至]|[0-9]|阶段|过程|步骤|[代朝]、")
_MIDDLE_ITEMS = re.compile(r"(?<=、)([^，、；。和与及的]{2,6})、([^，、；。和与及的]{2,6})(?=[、和与及等])")
_SPARE_ITEM = re.compile(r"、[^，、；。和与及]{2,8}(?=、[^，；。]{2,20}等(?![于级待])(?![0-9两三四五六七八九十几]))")
_TWO_ITEMS = re.compile(
    r"(?<=[的了是有在对着])([一-鿿]{2}|[一-鿿]{4})([和与、])([一-鿿]{2}|[一-鿿]{4})(?=[，。；]|等|方面|上[，。])"
)
_FILLER = re.compile(
    "(?<=[一-鿿]{2})(?:其实|实际上|无疑|显然|确实|的确|可以说|毕竟|恰恰|本身)(?=[是就也都并在])|(?<=^)所谓的?(?=“)"
)
_MOVABLE = re.compile("(?:通过|作为|为了|凭借).{3,20}|在[^在]{2,8}(?:中|上|时期|方面)")
_TURNS = [
    (re.compile(pattern), template)
    for pattern, template in (
        (
            r"(?<=[^，；而也都就既绝决再已远往本])(?<!并)并?不是([^，；。]{2,20})，?而是([^，；。]{2,24})(?=[。；])",
            r"是\2，而不是\1",
        ),
        (
            r"(?<![不仅只但])不仅仅?是([^，；。]{2,20})，(?:而且|同时)?[也还]?是([^，；。]{2,24})(?=[。；])",
            r"既是\2，也是\1",
        ),
        (r"既是([^，；。]{2,20})，[也又]是([^，；。]{2,24})(?=[。；])", r"不仅是\2，也是\1"),
        (
            r"^([^，；。是]{2,18}的(?:主要|根本|重要|基本|最大)?(?:特点|特征|原因|目的|关键|核心|任务))就?是([^，；。]{4,26})(?=。)",
            r"\2，是\1",
        ),
        (
            r"^([^，；。是不也都就还]{2,10})(?<![全正便即乃总只更才真仍直终往])是([^，；。]{4,26}的(?:基础|前提|核心|关键|灵魂|根本|源泉))(?=。)",
            r"\2是\1",
        ),
        (r"^(?:因为|由于)([^，；。]{6,30})，(?:所以|因此|因而)(?=[^，；。]{6,})", r"\1，因此"),
        (r"^(?:虽然|尽管)([^，；。]{6,30})，(?:但是?|可是)", r"\1，然而"),
        (
            r"^([^，；。]{2,12})之所以([^，；。]{4,26})，就?是(?:因为|由于)(?![^。]*(?:缘故|所致|的。))",
            r"\1\2，原因在于",
        ),
        (r"对([^，；。于对]{2,12})(?:产生了|有着)(深远|深刻|巨大|重大)的?影响(?=[，。；])", r"深深影响了\1"),
        (
            r"^([^，；。是不也都就还]{2,12})(?<![全正便即乃总只更才真仍])，?是([^，；。]{4,24})，也?是([^，；。]{4,26})(?=[。；])",
            r"\1既是\2，又是\3",
        ),
        (r"^([^，；。也还都就则却又曾们的对在有]{2,8})认为，", r"在\1看来，"),
        (r"^在([^，；。]{2,8})看来，", r"\1认为，"),
        (
            r"(?<![可所难予加得足用是])以([^，；。以为]{2,10})为(基础|核心|中心|目标|前提|标准|宗旨|对象|载体)(?=[，。；])",
            r"把\1作为\2",
        ),
        (r"(?<=、)([^，；。、和与及的]{2})([和与])([^，；。、和与及的]{2})(?=[，。；])", r"\3\2\1"),
        (r"(?<=[，也还])为([^，；。了]{2,14})奠定了(?:坚实的?)?基础(?=[，。；])", r"打下了\1的基础"),
    )
]


_NOUN_PHRASE = "([^，；。是不也都就还在将会能要使对从]{2,14})(?<![地步渐大接断全正便即乃总只更才真仍直终往又则却并])"
_INFERENCES = [
    (re.compile(pattern), template)
    for pattern, template in (
        (rf"^{_NOUN_PHRASE}是([^，；。一]{{2,16}})的(?:基础|前提|先决条件|必要条件)(?=[。；])", r"没有\1，就谈不上\2"),
        (rf"^{_NOUN_PHRASE}(?:促进|推动)了([^，；。]{{2,16}}的(?:发展|繁荣|进步|传播|形成))(?=[。；])", r"\2得益于\1"),
        (rf"^{_NOUN_PHRASE}决定[了着]([^，；。]{{2,12}}的[^，；。]{{2,4}})(?=[。；])", r"\2取决于\1"),
        (rf"^{_NOUN_PHRASE}(?:导致|造成|引发)了([^，；。]{{2,12}}的[^，；。]{{2,4}})(?=[。；])", r"\2与\1不无关系"),
        (r"取决于([^，；。是否能多]{2,16})(?=[。；])", r"是由\1决定的"),
        (
            r"只有(?=通过|经过|把|将|坚持|建立|依靠|加强|掌握|了解|理解|具备)([^，；。]{4,30})，才能够?([^，；。]{3,30})(?=[。；])",
            r"如果不\1，就无法\2",
        ),
    )
]


def _is_term(text: Wording, edit: Edit, passage: str) -> bool:
    """Whether the word is part of a compound that the passage keeps using, and so a name."""
    old = text.text[edit.start : edit.end]
    before, after = text.ending.get(edit.start, ("", "x")), text.starting.get(edit.end, ("", "x"))
    compounds = [before[0] + old] * before[1].startswith("n") + [old + after[0]] * after[1].startswith("n")
    return passage.count(f"“{old}”") > 0 or any(passage.count(compound) > 2 for compound in compounds)


def _stutters(text: str, edit: Edit) -> bool:
    """Whether the new word doubles a character beside it or a word nearby."""
    near = text[max(edit.start - 8, 0) : edit.start] + "|" + text[edit.end : edit.end + 8]
    return f"{edit.new[0]}|" in near or f"|{edit.new[-1]}" in near or edit.new in near


def _reordered_lists(text: Wording) -> Iterator[Edit]:
    if _ORDERED.search(text.own):
        return
    for match in _MIDDLE_ITEMS.finditer(text.own):
        one, other = (text.text[slice(*match.span(group))] for group in (1, 2))
        if text.is_whole(*match.span()) and len(one) == len(other):
            yield Edit(*match.span(), f"{other}、{one}")
    for match in _TWO_ITEMS.finditer(text.own):
        first, second = (text.starting.get(match.start(group), ("", "")) for group in (1, 3))
        if (first[0], second[0]) == (match[1], match[3]) and first[1][:1] == second[1][:1] != "v":
            yield Edit(*match.span(), match[3] + match[2] + match[1])


def _subject_first(text: Wording) -> Iterator[Edit]:
    """通过甲，乙…… becomes 乙通过甲，……"""
    lead, comma, rest = text.text.partition("，")
    subject = grammar.subject_of(rest) if comma and _MOVABLE.fullmatch(text.own[: len(lead)]) else None
    if not subject or re.match("则|作为|[在对与从以]", rest[len(subject) :]) or re.search("[我其]", subject):
        return
    if sum(map(grammar.opens_with_subject, grammar.clauses_of(rest))) == 1:
        pause = "" if lead.startswith("在") else "，"
        yield Edit(0, len(lead) + 1 + len(subject), subject + lead + pause)


def _turned(text: Wording, turns: list[tuple[re.Pattern[str], str]]) -> Iterator[Edit]:
    for pattern, template in turns:
        if (match := pattern.search(text.text)) and pattern.search(text.own):
            yield Edit(*match.span(), match.expand(template))


def indirect_rewordings(text: Wording) -> list[Edit]:
    """What follows from the statement, put so that the reader must work it out. Some of them touch each other."""
    listed = (edit for section, edit in lexicon.matches("rewordings.txt", text) if section == "indirect")
    return [edit for edit in (*_turned(text, _INFERENCES), *listed) if text.is_asserted(edit.start)]


def rewordings(text: Wording, passage: str) -> list[Edit]:
    """Some of them touch each other."""
    edits = [
        edit
        for section, edit in lexicon.matches("rewordings.txt", text)
        if section != "indirect"
        and not _stutters(text.text, edit)
        and (section in ("links", "adverbs") or not _is_term(text, edit, passage))
    ]
    edits += [*_reordered_lists(text), *_subject_first(text)]
    for pattern in (_SPARE_ITEM, _FILLER):
        edits += [Edit(*match.span(), "") for match in pattern.finditer(text.own) if text.is_whole(*match.span())]
    return [*edits, *_turned(text, _TURNS)]
