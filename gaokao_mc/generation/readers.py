"""The models that read each option: the proofreader, and two engines, whose answers label a question's difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gaokao_mc.exam import OptionVerdict, Question
from gaokao_mc.generation.drafts import Draft
from gaokao_mc.generation.proofreader import Proofreader
from gaokao_mc.parallel import ordered_map, usable_cores
from gaokao_mc.solver import Solver
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.stem import read_stem

LEVELS = ("easy", "medium", "hard")
"""A question's level is the number of readers that fail it."""
LEAST_IF_TRUE, CLEARLY_FALSE, LEAST_DROP = -1.5, -1.0, 1.0
"""The check, in the entailment dimension's log-odds."""
_STEM = "下列说法正确的一项是"
_AT_ONCE = 3


@dataclass(frozen=True)
class Opinion:
    log_odds: float
    """The entailment dimension's, that the option is true."""
    beliefs: tuple[float, ...]
    """Each reader's. It answers with the option that it believes most, or least."""
    judged: OptionVerdict
    """By the first reader."""


class Readers:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.engines = [solver.add_engine(replace(solver.settings, engine=name)) for name in ("fused", "vote")]
        self._proofreader = Proofreader(solver.toolkit.reader.tokenise)

    def risks(self, passage: AnalysedPassage, drafts: Sequence[Draft]) -> dict[str, float]:
        """The chance that each draft reads badly, by its text."""

        def risk(draft: Draft) -> tuple[str, float]:
            return draft.text, self._proofreader.risk(draft.text, draft.statement.evidence(passage))

        return dict(ordered_map(risk, drafts, self.solver.settings.jobs or usable_cores()))

    def opinions(self, passage: str, texts: Sequence[str]) -> dict[str, Opinion]:
        """No dimension's score for an option depends on the other options, so any may be read together."""
        batches = np.array_split(np.array(texts, object), max(len(texts) // _AT_ONCE, 1))
        questions = [Question("", passage, _STEM, (*batch, "。")) for batch in batches if len(batch)]
        found = {}
        for scored in self.solver.score_all(questions):
            scores = {name: findings.scores.astype(float) for name, findings in scored.findings.items()}
            beliefs = [
                engine.fusion.fuse({name: scores[name] for name in engine.dimensions}, read_stem(_STEM)).preference
                for engine in self.engines
            ]
            chances = scores["entailment"].clip(1e-6, 1 - 1e-6)
            for judged in self.engines[0].decide(scored).options:
                place = scored.labels.index(judged.label)
                log_odds = float(np.log(chances[place] / (1 - chances[place])))
                found[judged.text] = Opinion(log_odds, tuple(float(belief[place]) for belief in beliefs), judged)
        return found

    def answers(self, question: Question, opinions: dict[str, Opinion]) -> dict[str, str]:
        """Each reader's, by its name."""
        beliefs = np.array([opinions[option].beliefs for option in question.options])
        picks = beliefs.argmin(0) if read_stem(question.stem).negative else beliefs.argmax(0)
        return {engine.name: question.labels[pick] for engine, pick in zip(self.engines, picks, strict=True)}


def needs_twin(draft: Draft, opinions: dict[str, Opinion]) -> bool:
    return bool(draft.error) and opinions[draft.text].log_odds > CLEARLY_FALSE


def passes_check(draft: Draft, opinions: dict[str, Opinion]) -> bool:
    """A false option that is not rejected outright must at least be believed less than it was without its error."""
    own = opinions[draft.text].log_odds
    if draft.twin is None:
        return own >= LEAST_IF_TRUE
    return own <= (opinions[draft.twin].log_odds - LEAST_DROP if needs_twin(draft, opinions) else CLEARLY_FALSE)
