"""Tell English from Chinese, and split English into sentences and words, keeping their offsets."""

import re
from itertools import pairwise
from typing import Literal

from gaokao_mc.exam import Span
from gaokao_mc.text.normalise import fold

Language = Literal["zh", "en"]

_STOP_WORDS = """
    a an the this that these those some any each every all both either neither no not such other another own same
    i me my mine myself you your yours yourself he him his himself she her hers herself it its itself
    we us our ours ourselves they them their theirs themselves who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did will would shall should can could may might must
    of in on at to for from by with about into onto over under up down out off through between after before during
    and or but nor so if as than then because while until though although also too very just only more most again
    i'm i've i'd i'll you're you've you'll he's she's it's we're we've they're they've that's there's let's
    isn't aren't wasn't weren't don't doesn't didn't can't couldn't won't wouldn't haven't hasn't
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
_TITLES = "mr mrs ms dr prof st mt gen col capt lt sgt rev sen rep gov messrs vs cf e.g i.e"
_ABBREVIATIONS = "no nos fig figs vol p pp ca approx jan feb aug sept oct nov dec"
_BEFORE_NAME, _BEFORE_NUMBER = frozenset(_TITLES.split()), frozenset(_ABBREVIATIONS.split())
_FOREIGN_WORDS = """
    le les des du et est une dans pour qui que il elle pas der das und ist nicht ein eine zu mit sich auf
    el los las y una por para es del se de la en che di non sono um uma não em het een van niet och att är yang dan
"""
_FOREIGN = frozenset(_FOREIGN_WORDS.split())
"""The commonest words of other languages that are written in Latin letters."""

_HAN = re.compile("[\u3400-\u9fff]")
_LATIN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]+")
_OTHER_SCRIPT = re.compile("[^\\W\\d_A-Za-zÀ-ɏ\u3400-\u9fff]")
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['’][^\W_]+)*")
_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+(?=\s|(?<=[a-z]{2}[.!?])[A-Z][a-z])|[。！？]++[”’]?|\n""")
_NEXT = re.compile(r"""\s*+["'“‘(\[]*+(\w{0,20})""")
_LAST_WORD = re.compile(r"[\w.]*$")
_BODY = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_SAMPLE = 20_000


def detect_language(text: str) -> Language | None:
    """Chinese or English, whichever has more words; None for a text in neither."""
    if len(text) > _SAMPLE:
        text = " ".join(text[start : start + _SAMPLE // 20] for start in range(0, len(text), len(text) // 20))
    text = fold(text)
    han, words = len(_HAN.findall(text)), [word.lower() for word in _LATIN_WORD.findall(text)]
    if len(_OTHER_SCRIPT.findall(text)) > 0.3 * (han + sum(map(len, words))) or not (han or words):
        return None
    if han > len(words):
        return "zh"
    english, foreign = (sum(word in known for word in words) for known in (STOP_WORDS, _FOREIGN))
    return None if foreign > english or (len(words) > 30 and english < 0.1 * len(words)) else "en"


def _ends_sentence(text: str, start: int, mark: re.Match[str]) -> bool:
    before = text[max(start, mark.start() - 20) : mark.start()]
    if mark[0] == "\n":  # a line that was wrapped in mid-sentence goes on in small letters
        return not (text[mark.end() : mark.end() + 1].islower() and before.rstrip()[-1:] not in ".!?:")
    following = match[1] if (match := _NEXT.match(text, mark.end())) else ""
    if following[:1].islower():
        return False
    if mark[0] != ".":
        return True
    word = match[0] if (match := _LAST_WORD.search(before)) else ""
    if word.lower() in _BEFORE_NAME or (word.lower() in _BEFORE_NUMBER and following[:1].isdigit()):
        return False
    if word.isdigit() and before.strip() == word:  # the number of a list's item
        return False
    is_initial = re.fullmatch(r"[A-HJ-Z]|(?:[A-Za-z]\.)+[A-Za-z]", word)
    return not is_initial or (len(following) > 1 and following.lower() in STOP_WORDS)


def split_sentences(text: str) -> list[Span]:
    """The sentences of an English text. Together they hold every character but white space."""
    cuts = [0]
    for mark in _END.finditer(text):
        if _ends_sentence(text, cuts[-1], mark):
            cuts.append(mark.end())
    bodies = (_BODY.search(text, start, end) for start, end in pairwise([*cuts, len(text)]))
    return [Span(*body.span(), body[0]) for body in bodies if body]


def split_words(text: str) -> list[Span]:
    """The words and numbers, without punctuation. A hyphen divides words, an apostrophe does not."""
    return [Span(*match.span(), match[0]) for match in _WORD.finditer(text)]


def plain_word(word: str) -> str:
    """The spelling under which a word is looked up."""
    return word.lower().replace("’", "'")


def content_words(text: str) -> list[str]:
    """The distinct words in small letters, without stop words."""
    return [word for word in dict.fromkeys(map(plain_word, _WORD.findall(text))) if word not in STOP_WORDS]
