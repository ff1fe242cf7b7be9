"""Cleans a stem of its score and its blank, and takes the key out of the blank."""

import re

from gaokao_mc.formats import limits
from gaokao_mc.formats.paper.marks import LETTERS, SCORE
from gaokao_mc.formats.paper.wrapping import close_spaces
from gaokao_mc.text.normalise import fold

_FILLED_BLANK = re.compile(
    rf"(?:[（(\[【][\s_]{{0,40}}(?P<bracketed>{LETTERS})[\s_]{{0,40}}[）)\]】]|(?:(?<=[是为有项）)〕？?:：])|(?=[\s_]))[\s_]{{0,40}}(?P<bare>{LETTERS})[\s_]*)"
    rf"(?=[。.．\s]*(?:{SCORE})?\s*$)",
    re.MULTILINE,
)
_EMPTY_BLANK = re.compile(r"(?:(?:[（(【][\s_▲]{0,40}[）)】] *){1,3}|(?<=是)[\s_▲]{0,40})[。.．]?[ \t]*$", re.MULTILINE)
_BEFORE_BLANK = re.compile(r"(?:[项组的][是为有]|[一两]项|[分 （(][）)〕]|[？?])[:：]?$")
_SLIP = re.compile(r"[-－—–﹣―ー] ?一?(?=[项項][是为為]|[项項]$)")
_LOST_PARTICLE = re.compile(r"(?<=正确|恰当|准确) (?=[一两]项)")


def take_key(stem: str) -> tuple[str, str | None]:
    """The stem without the key that is written into its blank, and that key."""
    folded = fold(stem[: limits.OPTION_CHARACTERS])
    for match in _FILLED_BLANK.finditer(folded):
        before = folded[: match.start()]
        is_set_apart = match[0].startswith(("  ", "_", "\u3000"))
        if match["bracketed"] or is_set_apart or _BEFORE_BLANK.search(before[-4:]):
            return (stem[: match.start()] + stem[match.end() :]).strip(), match["bracketed"] or match["bare"]
    return stem, None


def clean_stem(printed: str) -> tuple[str, str | None]:
    """The question as asked, and the key in its blank."""
    stem, key = take_key(printed)
    stem = _EMPTY_BLANK.sub("", re.sub(SCORE, "", stem))
    return close_spaces(_SLIP.sub("一", _LOST_PARTICLE.sub("的", stem))).strip(), key
