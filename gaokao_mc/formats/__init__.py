"""Papers, question banks and benchmark files, read as `Question`s."""

from gaokao_mc.formats.output import atomic_output, check_output
from gaokao_mc.formats.provinces import canonical_province
from gaokao_mc.formats.reader import Passage, iter_exam, iter_passages, read_exam

__all__ = [
    "Passage",
    "atomic_output",
    "canonical_province",
    "check_output",
    "iter_exam",
    "iter_passages",
    "read_exam",
]
