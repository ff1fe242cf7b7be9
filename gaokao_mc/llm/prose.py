"""The answer in a reply that is not JSON. Only a stated conclusion counts, never a letter that is just mentioned."""

import re
import unicodedata

from gaokao_mc.exam import Question
from gaokao_mc.text.stem import Stem

_MARKUP = re.compile(r"\\(?:boxed|text\w*)|[*_`$#\\\"'“”‘’「」【】()\[\]{}]")
_RIGHT = "对|正确|恰当|准确"
_TRUE = "符合(?:原文的?意思|原文|文意)"
_FALSE = f"错误?|有误|不(?:{_RIGHT}|{_TRUE})"
_HEDGE = re.compile(
    r"如果|假如|假设|若|要是|即使|也许|或许|可能|有人|误|并非|不是|不[能应该可会认]|[不别勿]$|无法|(?i:\b(?:if|not|maybe)\b)"
)
_FINAL = re.compile(r"最终|综上|所以|因此|故|(?i:\b(?:final|therefore|so|thus)\b)")
_CLAUSE_END = re.compile(r"[,。;!?\n]")
_SENTENCE_END = re.compile(r"[。!?\n]")
_LONGEST_LEAD = 40
_SHORTEST_REPEAT = 4


def _plain(text: str) -> str:
    return _MARKUP.sub("", unicodedata.normalize("NFKC", text))


def _conclusions(stem: Stem) -> list[str]:
    """Patterns whose one group holds as many letters as the stem asks for."""
    one = r"(?:选项 ?|(?i:option) )?[A-Z](?: ?选?项)?"
    letters = rf"({one}(?:(?:[ ,、和与及]|and){{0,5}}{one}){{{stem.count - 1}}})"
    # The clause ends there, and no further candidate follows.
    end = r"(?= *(?:$|[。;!\n]|\.\s*$|\. *[\n。]|\. +[A-Z][a-z]|,(?! *(?:或|也|还是|or\b|[A-Z](?![a-z]| ?选?项)))))"
    asked = _FALSE if stem.negative else f"{_RIGHT}|{_TRUE}"
    named = (
        rf"答案|(?i:answer)|(?<![不非])(?:{asked})的?(?:[一两三]项|选项|说法)?(?=[是为])|符合题意的(?:[一两三]项|选项)?"
    )
    named += "" if stem.negative else "|正确选项"
    link = r"(?:应该?|就)?(?:[是为选:]| is| are| ){0,6}"
    return [
        rf"\A\s*{letters}[。.]?\s*\Z",
        rf"(?:{named}){link}{letters}{end}",
        rf"(?:{named}){link}\s{{1,4}}{letters}[。.]?\s*\Z",
        rf"(?:(?<![\u4e00-\u9fff])|(?<=[故应该题我以此]))选择?[ :]{{0,3}}{letters}{end}",
        rf"(?:\A|综上(?:所述)?,?)\s*{letters} ?是?(?:{asked})的?[。.]?\s*\Z",
        # "Only C is right" can mean nothing but "C is the answer", whichever way the stem asks.
        rf"只有 ?{letters} ?是?(?:{asked}|{_RIGHT}|符合题意|正确答案)的?{end}",
        rf"{letters} ?(?:[是为](?:正确)?答案|符合题意){end}",
    ]


def stated_answer(reply: str, question: Question, stem: Stem) -> str | None:
    """The letters that the reply concludes with. Conflicting conclusions give none, unless the last is marked final."""
    text, material = _plain(reply), _plain(question.passage + question.stem)
    for label, option in zip(question.labels, map(_plain, question.options), strict=True):
        if len(option) >= _SHORTEST_REPEAT:  # "C. the option's text" is just C
            text = re.sub(rf"(?<={label})[.、: ]*{re.escape(option.rstrip('。'))}", "", text)
    found = []
    for number, pattern in enumerate(_conclusions(stem)):
        for match in re.finditer(pattern, text):
            lead = text[max(match.start() - _LONGEST_LEAD, 0) : match.start()]
            is_quoted = number > 0 and match[0] in material
            if not is_quoted and not _HEDGE.search(_CLAUSE_END.split(lead)[-1]):
                letters = "".join(sorted(re.findall("[A-Z](?![a-z]{3})", match[1])))
                found.append((match.end(), letters, bool(_FINAL.search(_SENTENCE_END.split(lead)[-1]))))
    if not found:
        return None
    _, last, is_final = max(found)
    return last if is_final or all(letters == last for _, letters, _ in found) else None
