"""The setters' tricks: edits that turn a true statement into a false one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gaokao_mc.generation import grammar, lexicon
from gaokao_mc.generation.edits import Edit
from gaokao_mc.generation.statements import Statement
from gaokao_mc.generation.wording import Wording, wording
from gaokao_mc.text.passage import AnalysedPassage

_ITEM = "[^，；。]"
_ASYMMETRIC = (
    "(?:主体|基础|核心|前提|组成部分|源泉|源头|载体|产物|反映|表现|灵魂|根本|延伸|分支|一部分|一种|手段|工具|保障)"
)
_REWRITES = [
    (kind, re.compile(pattern), replacements)
    for kind, pattern, replacements in (
        # The groups are replaced in turn; {1} stands for the first group's text.
        ("condition", r"(只有|唯有|必须)[^；。才]{3,40}(才能够?|才可以|才有?可能)(?![^；。]*才)", ("只要", "就能")),
        ("condition", r"(只有|唯有)[^；。才]{3,40}(才)(?=[是有算会])(?!有可能)(?![^；。]*才)", ("只要", "就")),
        ("condition", r"(只要)[^；。就]{3,40}(就|便)(?=[能会可])(?![^；。]*就)", ("只有", "才")),
        (
            "condition",
            r"(如果|一旦)[^；。就]{3,30}，[^，；。那就]{0,8}(就|便)(?=[能会])(?![^；。]*[就，])",
            ("即使", "也不"),
        ),
        (
            "role",
            rf"^([^，；。是不也都就还]{{2,10}})，?是([^，；。的一]{{2,10}})的(?:重要|主要)?{_ASYMMETRIC}[。；]",
            ("{2}", "{1}"),
        ),
        ("role", r"(?:^|，)([^，；。比的]{2,6})比([^，；。比的较]{2,6}?)(?:更|要|还要)", ("{2}", "{1}")),
        (
            "scope",
            r"((?:包括|涉及|需要|注重|重视))[^，；。、的和]{2,8}([和与])[^，；。、的和两等]{2,8}。",
            ("只{1}", "，不{1}"),
        ),
        ("condition", r"(即使|即便)[^；。也]{3,30}(也)(?=[能会可])(?![^；。]*也)", ("只有", "才")),
        (
            "cause",
            r"^(?![^；。]*(?:因此|所以))[^；。]*?(虽然|尽管)[^；。]{4,40}，(但是|但)(?![^；。]*[却仍也还并依])",
            ("因为", "所以"),
        ),
        (
            "cause",
            r"^(?![^；。]*(?:虽|尽管|固然|因|所以|由于|不论|无论|当然|不过|也好|本来|原本))[^；。]{10,}，(但是|但)(?!，|[^；。]*[却仍也还并依因])",
            ("因此",),
        ),
        ("cause", rf"^(?:因为|由于)({_ITEM}{{6,26}})，(?:所以|因此|因而)({_ITEM}{{6,26}})。", ("{2}", "{1}")),
        ("detail", rf"(?:不是|并非)({_ITEM}{{2,20}}?)，?而是({_ITEM}{{2,20}})[。；]", ("{2}", "{1}")),
        (
            "detail",
            r"[与和][^，；。]{2,20}(?<![早就都也还])(有着?(?:非常|十分)?(?:密切|紧密|直接)的?)(?:关系|联系)。",
            ("没有多少",),
        ),
        ("detail", rf"不在于({_ITEM}{{2,20}}?)，?而在于({_ITEM}{{2,20}})[。；]", ("{2}", "{1}")),
        ("detail", rf"是({_ITEM}{{2,16}}?)，?而(?:不是|非)({_ITEM}{{2,16}})[。；]", ("{2}", "{1}")),
        (
            "detail",
            r"[从由]([^，；。到向的]{2,6})(?<!彻底|逐渐|逐步|迅速|直接|开始|完全|最终|慢慢)(?<![地而已])(?:转向|走向|转变为|转化为|演变为|变为|变成|发展到|发展为)([^，；。的了]{2,6})(?=[，。；])",
            ("{2}", "{1}"),
        ),
        (
            "detail",
            r"[从由]([^，；。到向的0-9]{2,6})[到向]([^，；。的了0-9]{2,6})的?(?:转变|转化|过渡|转型|演变)",
            ("{2}", "{1}"),
        ),
        (
            "scope",
            rf"(?<![已经并绝])(不仅仅?是|不只是|不但是|既是){_ITEM}{{2,24}}，((?:而且|同时)?[也还更又]是|而且是){_ITEM}{{2,30}}[。；]",
            ("只是", "而不是"),
        ),
        (
            "scope",
            rf"(?<=[^，；])(不仅仅?|不但)(?=[能可会有具要在体表影]){_ITEM}{{3,24}}，((?:而且)?[也还]|而且)(?=能|会|具有){_ITEM}{{2,30}}[。；]",
            ("只", "而不"),
        ),
        (
            "scope",
            r"是[^，；。最]*的((?:重要|主要|基本)?)(?:原因|途径|方式|手段|来源|因素|标志|特征|方法|条件|目标|形式)(之一)[，。；]",
            ("唯一", ""),
        ),
        (
            "scope",
            rf"(?<!不)((?:主要)?包括){_ITEM}{{2,12}}、{_ITEM}{{2,20}}?([、和][^，；。、和]{{2,10}}等)[。；]",
            ("只包括", ""),
        ),
        (
            "tense",
            r"(已经?)(?:成为|进入|形成|实现|取得|达到|建立|完成|得到|出现|具备|发生)(了)[^，；。了]*。",
            ("尚未", ""),
        ),
    )
]
_LAST_CLAUSE = re.compile(
    "，(?P<link>(?:而且|并且?|同时)?[也还又更]|而且|并且?|同时|从而|进而)?"
    "(?P<verb>是|具有|有助于|有着|有|能够|能|可以|会|需要|包括|(?:体现|反映|形成|实现|促进|推动|提高|改变|解决|满足|增强|扩大|带来|建立|"
    "保留|揭示|表现出?|展现|丰富|提升|获得|取得|达到|突破|打破|引起|影响|产生|创造|保证|奠定|显示出?|表达|提供|减少|降低|避免)了)"
    "(?P<rest>[^，；。了着]{4,30})。"
)
_LIMITS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        (
            "certainty",
            "(?<![不有很极也尽的为种才大更还都就])很?可能(?P<kept>是|会|导致|造成|成为|存在|已经?|来自|源于|与)(?![^。]*(?:也|或))",
        ),
        ("scope", "(?P<kept>最[^，；。、]{1,6}的[^，；。、的]{2,8})之一(?=[，。；])"),
        (
            "scope",
            "(?:^|(?<=[，；]))(?:部分|一部分|少数|有些|某些)(?P<kept>[^，；。的人时]{2})(?![^。]*(?:另|其他|其余|有些|多数))",
        ),
        ("scope", "几乎(?P<kept>所有|全部|都|完全|没有|每)"),
    )
]
_OTHER_COUNTS = dict(zip("两三四五六七八九", "四五六三四九五六", strict=True))
_COUNT = re.compile(
    "(?<![一二两三四五六七八九十百千万几第这那初周期])[两三四五六七八九](?=[天年次岁位名倍]|个(?:月|小时|世纪|阶段)|[十百千]多?[年岁米个人])"
)
_QUANTITY = re.compile(
    r"(?<![0-9.～~\-—/至到])([1-9][0-9]{0,3})(?=(?:\.[0-9]+)?[多余]?(?:%|[万亿倍种个项米吨人名家篇部座℃]|公里|千米|年|世纪))"
)
_UNSUPPORTED = (
    (
        re.compile("研究|实验|科学家"),
        ("这一结论已被各国学者反复验证", "相关成果已投入实际应用", "这一发现曾长期受到学界质疑"),
    ),
    (re.compile("技术|产业|企业|市场"), ("这主要得益于政府的资金扶持", "其成本也因此大幅下降", "国外在这方面起步更晚")),
    (
        re.compile("[唐宋汉明清元][代朝]|古代|古人"),
        ("这在当时曾引起激烈的争论", "这一点已被近年出土的文物证实", "这对周边国家也产生了影响"),
    ),
    (
        re.compile("艺术|文学|诗|画|小说"),
        ("这一看法最早由西方学者提出", "这在年轻一代的创作中尤为突出", "评论界对此一直存在分歧"),
    ),
    (
        re.compile("社会|文化|教育"),
        ("这一点在农村地区表现得更为明显", "这已引起有关部门的重视", "多项问卷调查证实了这一点"),
    ),
    (
        re.compile("."),
        ("这一点长期以来存在争议", "这一点直到近年才被人们认识到", "但这一点至今鲜为人知", "对此学界已有专门的研究"),
    ),
)


@dataclass(frozen=True)
class Fault:
    """A key of `ERROR_TYPES`, and the edits that plant it, in the order of the text."""

    type: str
    edits: tuple[Edit, ...]
    blunt: bool = False
    """It can be suspected without the passage, so it is used only for want of a better one."""
    only_as_key: bool = False
    """It shows beside three faithful options, but beside other false ones it might pass for true."""
    doubt: float = 0
    """How likely it is to jar with the rest of the statement."""

    @property
    def mark(self) -> Edit:
        """The edit that an explanation points to."""
        return max(self.edits, key=lambda edit: len(edit.new))


def _word_faults(text: Wording) -> Iterator[Fault]:
    for kind, edit in lexicon.matches("errors.txt", text):
        old = text.text[edit.start : edit.end]
        in_list = re.search("[、和与或]$", text.own[: edit.start]) or re.match("[、和与或]", text.own[edit.end :])
        restated = re.search("，(?:即|也就是)", text.own[edit.end :])
        if (
            text.is_asserted(edit.start)
            and not (in_list or restated)
            and (edit.new in old or edit.new not in text.text)
            and edit.new[-1] != text.text[edit.end : edit.end + 1]
            and text.text.count(old) == 1
        ):
            # The more else a statement says, the likelier an opposite is to contradict it.
            others = len(grammar.clauses_of(text.text)) - 1
            yield Fault(kind, (edit,), doubt=0.1 + 0.55 * others if kind in ("detail", "cause") else 0.1 * others)


def _pattern_faults(text: Wording) -> Iterator[Fault]:
    for kind, pattern, replacements in _REWRITES:
        if not (match := pattern.search(text.own)) or not text.is_asserted(
            match.start(1) - 3 * ("{2}" in replacements)
        ):
            continue
        spans = [match.span(group + 1) for group in range(len(replacements))]
        parts = [text.text[start:end] for start, end in spans]
        if "{2}" in replacements and (
            re.search("[这那其它他此]", parts[1])
            or not all(text.is_whole(*span) for span in spans)
            or (kind == "cause" and not all(map(grammar.opens_with_subject, parts)))
        ):
            continue
        made = (Edit(*span, new.format("", *parts)) for span, new in zip(spans, replacements, strict=True))
        yield Fault(kind, tuple(made), blunt=parts[-1].startswith("但"), doubt=0.3 if "{2}" in replacements else 0)


def _number_faults(text: Wording) -> Iterator[Fault]:
    for match in _QUANTITY.finditer(text.own):
        value, unit = int(match[1]), text.own[match.end() :]
        if re.search("超过|不到|不足|至少|以上|以下|以内", text.own) or not text.is_asserted(match.start()):
            continue
        if unit.startswith("世纪"):
            others = [value - 1] if 2 < value < 21 and "年" not in unit[:8] and text.own.count("世纪") == 1 else []
        elif re.match("年(?!前(?!后)|的[历时])", unit):
            others = [value - 10] if 1000 < value < 2100 and len(re.findall("[0-9]{4}|将", text.own)) == 1 else []
        else:
            step = 10 ** (len(match[1]) - 1) * (2 if match[1][0] > "2" else 1)
            others = [value + step] if "%" not in unit[:4] or value + step < 100 else [value - step]
        yield from (Fault("detail", (Edit(*match.span(), str(other)),), doubt=0.2) for other in others)


def _count_faults(text: Wording) -> Iterator[Fault]:
    """A count in words. One that a list or 两者 would betray is left alone."""
    for match in _COUNT.finditer(text.own):
        if text.is_asserted(match.start()) and not re.search("[、；]|至少|以上|超过|分别", text.own):
            yield Fault("detail", (Edit(*match.span(), _OTHER_COUNTS[match[0]]),))


def _role_faults(text: Wording, evidence: str, rivals: dict[str, list[list[str]]]) -> Iterator[Fault]:
    def place(name: str) -> tuple[int, int] | None:
        """Where a name stands, if it does so once, and not in a list or beside its owner."""
        start = text.text.find(name)
        end = start + len(name)
        quoted = not name.startswith("《") and text.own[start:end] != name
        if text.text.count(name) != 1 or quoted or not text.is_whole(start, end):
            return None
        listed = re.search("[、和与及或》·]$|[如像]$", text.text[:start]) or re.match(
            "[、和与及或等《·]|时[代期]", text.text[end:]
        )
        return None if listed or not text.is_asserted(start) else (start, end)

    for name in (name for name in rivals if name in text.text):
        if not (here := place(name)):
            continue
        for spellings in rivals[name]:
            rival = spellings[0]
            if not any(spelling in evidence for spelling in spellings):
                yield Fault("role", (Edit(*here, rival),), doubt=1.1 if name.startswith("《") else 0.2)
            elif (there := place(rival)) and here[1] < there[0] and not re.search("都|一样|相同|共同|也", text.own):
                yield Fault("role", (Edit(*here, rival), Edit(*there, name)), doubt=0.3)


def _crossed_subjects(text: Wording) -> Iterator[Fault]:
    """文曲讲究余韵，武曲注重声势: two clauses that set like things against each other trade subjects."""
    subjects = [
        (mark.end(), subject, bool(mark[1]) or text.own.startswith("则", mark.end() + len(subject)))
        for mark in re.finditer("(?:^|[，；])(而(?![是且]))?", text.own)
        if (subject := grammar.subject_of(text.text[mark.end() :]))
    ]
    for (here, one, _), (there, other, contrasted) in pairwise(subjects):
        alike = len(one) == len(other) and (
            one[-1] == other[-1] or text.own[here + len(one)] == text.own[there + len(other)] != "是"
        )
        is_plain = not re.search("[这那其它他此我]", one + other) and not re.search("也|都|同样", text.own[there:])
        if (contrasted or alike) and is_plain and text.text.count(one) == text.text.count(other) == 1:
            yield Fault(
                "role",
                (Edit(here, here + len(one), other), Edit(there, there + len(other), one)),
                doubt=0.3 if alike else 1,
            )


def _denials(text: Wording) -> Iterator[Fault]:
    """The last clause denied: ……，也体现了乙 becomes ……，但未能体现乙."""
    last = _LAST_CLAUSE.search(text.own)
    if not last or re.search("但|却|然而|虽|尽管|而是|既|因为|由于|只|如果|即|无论|不管|才", text.own):
        return
    link, verb = last["link"], last["verb"]
    if not text.is_whole(last.start(), last.start() + 1) or re.search(
        "[不没无也都]|之一|各种|许多|一[定些]|[很极]", last["rest"]
    ):
        return
    if verb.endswith("了"):
        new = "未能" + verb[:-1]
    else:
        new = {"有": "没有", "可以": "不能", "能够": "不能", "有助于": "无助于", "有着": "没有"}.get(verb, "不" + verb)
    if last[0].startswith("，"):
        earlier = [Edit(*opener.span(), "虽然") for opener in re.finditer("不仅仅?|不但|不只", text.own)]
        if (
            len(earlier) < 2
            and (link or verb.endswith("了"))
            and not grammar.is_lead_in(text.clause_before(last.start()))
        ):
            yield Fault(
                "detail", (*earlier, Edit(last.start() + 1, last.end("verb"), "但" + new)), blunt=True, doubt=0.7
            )


def _flat_denials(text: Wording) -> Iterator[Fault]:
    """A statement of one clause, denied outright."""
    clauses = grammar.clauses_of(text.text)
    subject = grammar.subject_of(clauses[-1])
    if (
        subject
        and grammar.main_clause(clauses) == len(clauses) - 1
        and not re.search("[；不没无才只因]|由于|之一|一[定些]|[很极]", text.own)
    ):
        start = len(text.text) - len(clauses[-1]) + len(subject)
        if verb := re.match("(?:是|具有|属于|能够|会|需要|包括|可以)(?![有更一][^种个门])", text.own[start:]):
            new = "并不" + {"能够": "能", "可以": "能"}.get(verb[0], verb[0])
            yield Fault("detail", (Edit(start, start + verb.end(), new),), blunt=True)
        elif verb := re.match("(?:已经?)?(成为|体现|反映|提出)了(?![^。]*了)", text.own[start:]):
            yield Fault("detail", (Edit(start, start + verb.end(), "并未" + verb[1]),), blunt=True)


def _omissions(text: Wording) -> Iterator[Fault]:
    """A limit left out. The word after it stays in the edit, so that an explanation has something to point to."""
    for kind, pattern in _LIMITS:
        match = pattern.search(text.own)
        if match and len(pattern.findall(text.own)) == 1 and text.is_asserted(match.start()):
            yield Fault(kind, (Edit(*match.span(), text.text[slice(*match.span("kept"))]),), only_as_key=True)


def _forced_cause(text: Wording, apart: bool) -> Iterator[Fault]:
    """Two statements on one matter that the passage keeps apart, one made the cause of the other."""
    if (
        apart
        and text.own.count("；") == 1
        and not re.search("因|由于|所以|从而|于是|如果|只[有要]|但|[0-9]|认为", text.own)
    ):
        place = text.own.index("；")
        links = ("，这是因为", "，因此")
        yield from (Fault("cause", (Edit(place, place + 1, link),), only_as_key=True, doubt=0.4) for link in links)


def _additions(text: Wording, passage: str) -> Iterator[Fault]:
    """A claim on a matter that the passage does not raise."""
    end = len(text.text) - 1
    if end > 56 or re.search("[这；]|[应要须]|如果", text.own):
        return
    for topic, claims in _UNSUPPORTED:
        if topic.search(text.own):
            yield from (
                Fault("unsupported", (Edit(end, end, f"，{claim}"),), blunt=True, doubt=0.8)
                for claim in claims
                if claim[-4:] not in passage
            )
            return


def find_faults(statement: Statement, passage: AnalysedPassage, rivals: dict[str, list[list[str]]]) -> list[Fault]:
    text, evidence = wording(statement.text), statement.evidence(passage)
    first, last = statement.sentences[0], statement.sentences[-1]
    apart = last - first > (1 if passage.paragraphs[first] != passage.paragraphs[last] else 3)
    found = (
        *_word_faults(text),
        *_pattern_faults(text),
        *_number_faults(text),
        *_count_faults(text),
        *_role_faults(text, evidence, rivals),
        *_crossed_subjects(text),
        *_denials(text),
        *_flat_denials(text),
        *_omissions(text),
        *_forced_cause(text, apart),
        *_additions(text, passage.plain),
    )
    return list(dict.fromkeys(found))
