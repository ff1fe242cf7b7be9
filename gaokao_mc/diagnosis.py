"""Name what is wrong with an option from its wording alone, where no trained dimension is in use."""

import re
from collections.abc import Iterable

from gaokao_mc.exam import OptionError
from gaokao_mc.text.words import Phrase

_CUES = {
    "certainty": re.compile("必然|必定|一定(?![的程])|肯定|绝对|完全|彻底|总是|永远"),
    "scope": re.compile("所有|全部|一切|任何|唯一|都"),
    "condition": re.compile("只要|只有|必须"),
    "cause": re.compile("因为|由于|因此|所以|因而|导致|从而"),
    "tense": re.compile("已经|已|即将|将会"),
}
_LONG_ADDITION = 8


def error_at(option: Phrase, kind: str, start: int, end: int) -> OptionError:
    """An error at `option.text[start:end]`, placed in the option as it was printed."""
    start, end = (option.places[start], option.places[end - 1] + 1) if start < end else (0, len(option.source))
    return OptionError(kind, start, end, option.source[start:end])


def diagnose(option: Phrase, evidence: Iterable[Phrase]) -> OptionError:
    """A telltale word that the evidence lacks or, failing that, the longest run of words that it lacks."""
    source = "".join(sentence.text for sentence in evidence)
    for kind, cue in _CUES.items():
        if (match := cue.search(option.text)) and not cue.search(source):
            return error_at(option, kind, *match.span())
    new = "".join(("+" if word.isalnum() and word not in source else " ") * len(word) for word in option.words)
    start, end = max((run.span() for run in re.finditer(r"\++", new)), key=lambda s: s[1] - s[0], default=(0, 0))
    return error_at(option, "unsupported" if end - start >= _LONG_ADDITION else "detail", start, end)
