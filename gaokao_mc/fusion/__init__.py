"""The table of engines: each turns the dimensions' scores into a preference among the options."""

from collections.abc import Callable

from gaokao_mc.fusion.base import Fusion
from gaokao_mc.fusion.dempster_shafer import DempsterShafer
from gaokao_mc.fusion.learned import Learned
from gaokao_mc.fusion.llm import OwnAnswer
from gaokao_mc.fusion.vote import Vote
from gaokao_mc.settings import Settings

FUSIONS: dict[str, Callable[[Settings], Fusion]] = {
    "fused": lambda _: Learned(),
    "vote": lambda settings: Vote(settings.weights),
    "ds": lambda settings: DempsterShafer(settings.weights),
    "llm": lambda _: OwnAnswer(),
}
