"""The table of dimensions. A new one is a file here, a line in `DIMENSIONS`, and its name in `settings.ENGINES`."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gaokao_mc.dimensions.base import Dimension
from gaokao_mc.dimensions.cfn import FrameScenes
from gaokao_mc.dimensions.degree import Degree
from gaokao_mc.dimensions.frames import FrameLexicon
from gaokao_mc.dimensions.hownet import HowNet
from gaokao_mc.dimensions.likeness import BagOfWords, BestMatch
from gaokao_mc.dimensions.openhownet import OpenHowNet
from gaokao_mc.dimensions.word2vec import WordVectors
from gaokao_mc.item import WordMeasure
from gaokao_mc.resources import import_extra
from gaokao_mc.settings import Settings

if TYPE_CHECKING:
    from gaokao_mc.dimensions.entailment import Entailment


class Toolkit:
    """The resources that the settings choose. Each is loaded when first needed, and shared between dimensions."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def hownet(self) -> WordMeasure:
        return OpenHowNet() if self.settings.hownet == "openhownet" else HowNet.installed()

    @cached_property
    def vectors(self) -> WordVectors:
        return (
            WordVectors.from_word2vec(Path(self.settings.vectors)) if self.settings.vectors else WordVectors.shipped()
        )

    @cached_property
    def frames(self) -> FrameLexicon:
        return FrameLexicon.load(Path(self.settings.cfn)) if self.settings.cfn else FrameLexicon.shipped()

    @cached_property
    def reader(self) -> Entailment:
        from gaokao_mc.dimensions.entailment import Entailment  # slow to import, and only `fused` needs it

        return Entailment(precision=self.settings.precision)


def _language_model(kit: Toolkit) -> Dimension:
    import_extra("openai", "llm")
    from gaokao_mc.dimensions.llm import LanguageModel

    return LanguageModel(kit.settings)


DIMENSIONS: dict[str, Callable[[Toolkit], Dimension]] = {
    "bow": lambda _: BagOfWords(),
    "hownet": lambda kit: BestMatch(kit.hownet),
    "word2vec": lambda kit: BestMatch(kit.vectors),
    "cfn": lambda kit: FrameScenes(kit.frames, kit.hownet, kit.vectors),
    "degree": lambda _: Degree(),
    "entailment": lambda kit: kit.reader,
    "llm": _language_model,
}
