"""`llm`: the language model's own answer stands."""

from gaokao_mc.fusion.base import Fused, Scores
from gaokao_mc.text.stem import Stem


class OwnAnswer:
    """Nothing is known of how often a user's model is right, so it claims no confidence."""

    version = "uncalibrated"

    def fuse(self, scores: Scores, stem: Stem) -> Fused:
        return Fused(scores["llm"], -scores["llm"] if stem.negative else scores["llm"], gives_chances=False)
