"""`ablate`."""

from gaokao_mc.cli.common import Files, Keys, Output, Problems, with_solver_options
from gaokao_mc.cli.evaluate import Format, warn_if_empty
from gaokao_mc.cli.solve import input_paths, read_questions
from gaokao_mc.settings import Settings


@with_solver_options
def ablate(files: Files, settings: Settings, keys: Keys = None, output: Output = None, form: Format = None) -> None:
    """Measure each dimension alone, in combinations, and dropped."""
    from gaokao_mc.evaluation.ablation import ablate_scores
    from gaokao_mc.reports.ablation import WRITERS
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.terminal import progress
    from gaokao_mc.solver import Solver

    inputs = input_paths(files, keys)
    form = choose_format(WRITERS, form, output, inputs)
    with Problems() as problems:
        questions, total = read_questions(files, keys, problems)
        solver = Solver(settings)
        scores = progress(problems.among(solver.score_all(questions)), total)
        result = ablate_scores(scores, solver.engine, keep_misses=form == "html")
        with open_output(form, output, inputs) as out:
            WRITERS[form](result, out)
        warn_if_empty(result.full, problems)
