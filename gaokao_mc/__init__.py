"""Answer and explain the multiple-choice reading questions of the Chinese Gaokao, offline."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gaokao_mc.difficulty.outline import outline as outline
    from gaokao_mc.difficulty.rater import Rater as Rater
    from gaokao_mc.evaluation.ablation import ablate as ablate
    from gaokao_mc.evaluation.accuracy import evaluate as evaluate
    from gaokao_mc.exam import Question as Question
    from gaokao_mc.exam import Verdict as Verdict
    from gaokao_mc.formats import read_exam as read_exam
    from gaokao_mc.reports.library import write_report as write_report
    from gaokao_mc.solver import Solver as Solver

__version__ = "0.1.0"

# Each name is imported when first used, which keeps the command quick to start.
_MODULES = {
    "Question": "exam",
    "Rater": "difficulty.rater",
    "Solver": "solver",
    "Verdict": "exam",
    "ablate": "evaluation.ablation",
    "evaluate": "evaluation.accuracy",
    "outline": "difficulty.outline",
    "read_exam": "formats",
    "write_report": "reports.library",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
