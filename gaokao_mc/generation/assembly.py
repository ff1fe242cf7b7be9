"""Choose four checked options that make the question wanted, and give nothing away."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import inf

from gaokao_mc.generation.drafts import Draft
from gaokao_mc.generation.readers import LEVELS, Opinion

MOST_USES = 2
"""How many questions of a set may draw on one sentence."""
_MOST_CONSIDERED = 14
_SAFE_LEAD = 0.5
_TIE = 1e-4
_RISK_WEIGHT, _STANDING_OUT = 20, 8

Miss = Callable[[str, tuple[str, ...]], float]
"""How far a level and some error types are from what was asked for: 0 if they will do, 1 for a level too many."""


@dataclass(frozen=True)
class Wish:
    """What the next question should be like. All but `miss` is drawn by lot, so that it tells nothing of the key."""

    miss: Miss
    negative: bool
    longer_than: int
    """How many other options the key should exceed in length."""
    may_stand_out: bool
    """Whether the wording may point to the key, as it sometimes would by chance."""
    sentences_used: Counter[int]
    types_used: Counter[str]
    most_risk: float = inf
    """No option may be likelier than this to read badly."""


@dataclass(frozen=True)
class Choice:
    key: Draft
    others: tuple[Draft, ...]
    miss: float
    flaws: float

    @property
    def cost(self) -> float:
        return 20 * self.miss + self.flaws

    @property
    def options(self) -> tuple[Draft, ...]:
        return (self.key, *self.others)


def error_types(options: Sequence[Draft]) -> tuple[str, ...]:
    return tuple(sorted(draft.error.type for draft in options if draft.error))


def _apart(drafts: Sequence[Draft]) -> bool:
    return not any(one.statement.overlaps(other.statement) for one, other in combinations(drafts, 2))


def _own_flaws(draft: Draft, wish: Wish) -> float:
    reused = sum(wish.sentences_used[number] for number in draft.statement.sentences)
    flaws = 0.6 * reused + _RISK_WEIGHT * draft.risk + 1.2 * draft.doubt + len(draft.text) / 40 + 4 * draft.last_resort
    if not draft.fault:
        return flaws + 1.5 * max(draft.hint - 0.75, 0)
    return flaws + 0.4 * wish.types_used[draft.fault.type]


def _misreading(draft: Draft, opinions: dict[str, Opinion]) -> float:
    """How far the entailment dimension leans the wrong way."""
    return max(opinions[draft.text].log_odds * (1 if draft.error else -1), 0)


def _giveaways(key: Draft, others: Sequence[Draft], wish: Wish) -> float:
    sign = 1 if key.error else -1
    lead = min(sign * (key.suspicion - other.suspicion) for other in others)
    standing_out = (
        0 if wish.may_stand_out else _STANDING_OUT * min(max(lead + _SAFE_LEAD, 0) / (2 * _SAFE_LEAD), 1) + max(lead, 0)
    )
    lengths = [len(draft.text) for draft in (key, *others)]
    misplaced = sum(length < lengths[0] for length in lengths) != wish.longer_than
    return standing_out + 1.2 * misplaced + max(max(lengths) / min(lengths) - 1.8, 0)


def _level(key: Draft, others: Sequence[Draft], opinions: dict[str, Opinion]) -> str | None:
    """None if a reader would be left to break a tie."""
    sign = -1 if key.error else 1
    beliefs = zip(*(opinions[draft.text].beliefs for draft in (key, *others)), strict=True)
    leads = [min(sign * (own - other) for other in rest) for own, *rest in beliefs]
    return None if min(map(abs, leads)) < _TIE else LEVELS[sum(lead < 0 for lead in leads)]


def _choices(keys: list[Draft], rest: list[Draft], opinions: dict[str, Opinion], wish: Wish) -> Iterator[Choice]:
    flaws = {draft.text: _own_flaws(draft, wish) + _misreading(draft, opinions) for draft in (*keys, *rest)}
    clashes = {key.text: {draft.text for draft in rest if not _apart((key, draft))} for key in keys}
    for others in filter(_apart, combinations(rest, 3)):
        types = error_types(others)
        if types.count("unsupported") > 1 or 0 < len({d.error.text for d in others if d.error}) < 3:
            continue
        shared = sum(flaws[draft.text] for draft in others) * (0.8 if types else 1) + 0.3 * (
            len(types) - len(set(types))
        )
        texts = [draft.text for draft in others]
        for key in keys:
            if clashes[key.text].isdisjoint(texts) and (level := _level(key, others, opinions)):
                own = flaws[key.text] + _giveaways(key, others, wish) + 2.5 * (bool(key.error) != wish.negative)
                yield Choice(key, others, wish.miss(level, types or error_types([key])), shared + own)


def best_choice(drafts: Sequence[Draft], opinions: dict[str, Opinion], wish: Wish) -> Choice | None:
    """Of the checked drafts, a key and three others from different sentences."""
    fresh = [d for d in drafts if all(wish.sentences_used[number] < MOST_USES for number in d.statement.sentences)]
    fresh = [draft for draft in fresh if draft.risk <= wish.most_risk]
    fresh.sort(key=lambda draft: _own_flaws(draft, wish) - 3 * _misreading(draft, opinions))  # hard questions need them
    true, false = ([d for d in fresh if bool(d.error) == wanted][:_MOST_CONSIDERED] for wanted in (False, True))
    plainly_false = [draft for draft in false if draft.fault and not draft.fault.only_as_key]
    choices = (*_choices(false, true, opinions, wish), *_choices(true, plainly_false, opinions, wish))
    return min(choices, key=lambda choice: choice.cost, default=None)
