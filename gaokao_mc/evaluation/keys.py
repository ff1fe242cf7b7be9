"""Which of a bank's keys look wrong."""

from gaokao_mc.exam import Verdict

_DISPUTED = 0.75
"""For one of four, a chance of 10% or less for the key."""


def suspicion(verdict: Verdict) -> float | None:
    """From 0 to 1: the mean chance of another answer, as a share of that and the key's chance together.

    It orders keys as the odds that they were mistyped do, whatever the number of possible answers.
    """
    if not verdict.key or len(verdict.chances) < 2:
        return None
    own = verdict.chances.get(verdict.key, 0.0)
    other = max(1 - own, 0) / (len(verdict.chances) - 1)
    return other / (other + own)


def is_disputed(verdict: Verdict) -> bool:
    """The solver is confident that the key is wrong, even if it wavers between the other answers."""
    return (suspicion(verdict) or 0) >= _DISPUTED
