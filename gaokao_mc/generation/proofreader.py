"""A trained model's opinion on whether an option is fluent and stands alone."""

import numpy as np

from gaokao_mc.dimensions.reader_input import mark_matches, option_input
from gaokao_mc.encoder.reader_layout import HINTS
from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.encoder.trained import ReaderInput, TrainedEncoder
from gaokao_mc.resources import SHIPPED

WEIGHTS = SHIPPED / "generation" / "proofreader.safetensors"
_CALIBRATION = 0.6
"""The model is too sure by this factor, on the options that `training.proofreader` holds out."""


def proofreader_input(option: str, evidence: str, tokenise: Tokeniser) -> ReaderInput:
    """The option alone, with hints on where it departs from its evidence. A full stop shows where each begins."""
    option, evidence = f"。{option}", f"。{evidence}"
    ours, theirs = (np.zeros((len(text), HINTS), np.uint8) for text in (option, evidence))
    mark_matches(option, evidence, np.cumsum([character == "。" for character in evidence]), ours, theirs)
    return option_input(option[1:], ours[1:], tokenise)


class Proofreader:
    def __init__(self, tokenise: Tokeniser) -> None:
        self._tokenise, self._encoder = tokenise, TrainedEncoder(WEIGHTS)

    def risk(self, option: str, evidence: str) -> float:
        """The chance that a teacher would find the option badly written."""
        shown = proofreader_input(option, evidence, self._tokenise)
        return float(1 / (1 + np.exp(_CALIBRATION * shown.log_odds(self._encoder(shown)))))
