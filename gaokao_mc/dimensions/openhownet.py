"""Word similarity from the OpenHowNet package, for `--hownet openhownet`."""

import contextlib
import io
from functools import lru_cache
from importlib.metadata import version

import numpy as np

from gaokao_mc.errors import ResourceError
from gaokao_mc.resources import import_extra


class OpenHowNet:
    def __init__(self) -> None:
        package = import_extra("OpenHowNet", "openhownet")
        with contextlib.redirect_stdout(io.StringIO()):  # it reports success and failure alike by printing
            dictionary = package.HowNetDict(init_sim=True)
        if not hasattr(dictionary, "sense_syn_dic"):
            raise ResourceError('OpenHowNet has no data. Run: python -c "import OpenHowNet; OpenHowNet.download()"')
        self.version = f"openhownet-{version('OpenHowNet')}"
        self._similarity = lru_cache(500_000)(dictionary.calculate_word_similarity)

    def compare(self, left: list[str], right: list[str]) -> np.ndarray:
        scores = np.array([self._similarity(one, other) for one in left for other in right], np.float32)
        return scores.reshape(len(left), len(right)).clip(0, 1)  # it gives -1 for an unknown word
