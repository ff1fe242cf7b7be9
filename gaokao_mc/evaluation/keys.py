"""Which of a bank's keys look wrong."""

from gaokao_mc.exam import Verdict

SURE = 0.5
"""An answer with less confidence than this is likelier wrong than right, and is shown as unsure."""
_DISPUTED = 0.7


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
    """The solver is sure of another answer, and gives the key little chance."""
    return (
        verdict.answer != verdict.key and (verdict.confidence or 0) >= SURE and (suspicion(verdict) or 0) >= _DISPUTED
    )
