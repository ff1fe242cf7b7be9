"""What a stem asks: the right or the wrong option, how many, and of which part of the passage."""

import re
from dataclasses import dataclass

from gaokao_mc.text.parts import Parts, named_parts, parse_number
from gaokao_mc.text.words import Jieba, Phrase

_QUOTATION = re.compile(r'“[^“”]*”|"[^"]*"|‘[^‘’]*’|《[^《》]*》|「[^」]*」|『[^』]*』')
_NUMBERING = re.compile(r"^[（题]?\d+[.、：）]|[（\[]\d*分?[）\]]")
_COUNT = re.compile(r"(?<![第这])([两二三2-3])个?(?:选)?项(?:都?是|分别|为|\W|$)|(双)选|的([两二])个是")
_NOT = r"(?:不|没有?|未|无法|欠|难以)(?:太|够|完全|十分|很|尽|甚|相|大)?"
_GOOD = "正确|准确|恰当|确切|贴切|合理|妥当|合适|得当|恰切|符合|相符|吻合|一致|成立"
_BAD = "有错误|错误|有误|有错|失当|不当|不妥|不对|不符|不合|不确|有偏差|有问题|相悖|相违背"
_ASKS = r"(?:的|地)?(?:[一两二三\d\-—]?[项组个句]|选项|说法|表述|理解|是|为|有|\W*$)"
# The word just before 的一项是 decides; failing that, the first predicate of the clause that asks.
_VERDICT = re.compile(
    rf"(?P<not>{_NOT}|无)?(?:{_GOOD}|(?P<bad>{_BAD}|(?<=无)误|误))(?:[原本全]?文的?(?:意思?|内容))?(?={_ASKS})"
)
_PREDICATE = re.compile(
    rf"(?P<negative>{_NOT}(?:属|符|合|能|是|可|包|含|作为|支持|足以|具|构成|体现|表现|说明|涉及|提|适|宜|应|需|在|同(?=的)|一致|正确|(?<=相)关|存在|会(?!.*原因))"
    r"|无关|违背|有悖|相反|无法|没有)|属于|符合|能够|可以|能(?=作|证|支|说|体|表)"
)
_OPPOSITES = {
    "不符": "相符",
    "无关": "有关",
    "无法": "能",
    "没有": "有",
    "违背": "符合",
    "有悖": "符合",
    "相反": "一致",
}
_BOILERPLATE = re.compile(
    rf"{_NOT}|{_GOOD}|{_BAD}|下列|下面|以下|各项|选项|[一两]项|根据|依据|[原本全上]文|文章|文中|文意|材料.?|内容|意思|有关|相关"
    r"|无误|表达|关于|理解|分析|表述|说法|概括|解说|解释|叙述|阐述|判断|推断|提供|信息|观点|作者|[对的和与是中最或及\W\d]"
)


@dataclass(frozen=True)
class Stem:
    negative: bool
    """It asks for the options that the passage does not bear out."""
    count: int
    parts: Parts
    focus: str
    """The stem turned positive, if it asks about something in particular, else empty."""


def unquoted(text: str) -> str:
    return _QUOTATION.sub("某", text)


def _negation(text: str) -> tuple[int, int] | None:
    """Where the words stand that make a stem, with its quotations masked, negative."""
    if verdicts := list(_VERDICT.finditer(text)):
        last = verdicts[-1]
        return last.span() if bool(last["not"]) != bool(last["bad"]) else None
    clauses = list(re.finditer(r"[^，。？]+", text))
    asking = [clause for clause in clauses if re.search(r"[一两]项|选项|一个是|的是|哪", clause[0])] or clauses
    if not asking or not re.search(r"下[列面]|以下|项|一个是|的是|哪|不包括|不是\W*$", text):
        return None
    predicate = _PREDICATE.search(text, *asking[-1].span())
    return predicate.span() if predicate and predicate["negative"] else None


def read_stem(stem: str) -> Stem:
    text = _NUMBERING.sub("", Phrase(stem, Jieba()).text)
    masked = _QUOTATION.sub(lambda match: "某" * len(match[0]), text)
    negation = _negation(masked)
    counts = _COUNT.findall(masked)
    count = parse_number("".join(counts[-1]).replace("双", "二")) if counts else 1
    positive = text
    if negation:
        start, end = negation
        words = text[start:end]
        turned = _OPPOSITES.get(words) or (
            "正确" if re.fullmatch(_BAD, words) else re.sub("^(?:[不未欠]|没有?)", "", words)
        )
        positive = text[:start] + turned + text[end:]
    focus = re.sub(r"^(?:[根依]据[原本]?文[^，]{0,6}，)?(?:下[列面]|以下)?|的?[一两]项是?\W*$|的是\W*$", "", positive)
    return Stem(bool(negation), count, named_parts(text), focus if len(_BOILERPLATE.sub("", positive)) > 1 else "")
