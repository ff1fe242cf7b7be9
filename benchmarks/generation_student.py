"""Fit questions to simulated students, and compare their true chance of a right answer with the target.

python -m benchmarks.generation_student EXAMS.jsonl --students 20

The simulation is not the fitted model: each student has a slope of their own, slips, and a weakness that holds for
one error type at one level only. No real students' records were available.
"""

import argparse
from math import exp
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.generation import sample_passages
from gaokao_mc import Solver
from gaokao_mc.formats.student_records import Answered
from gaokao_mc.generation.readers import LEVELS
from gaokao_mc.generation.student import Student
from gaokao_mc.generation.writer import QuestionWriter

TYPES = ("detail", "scope", "certainty", "tense", "cause", "condition", "role", "unsupported")


class Simulated:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.ability, self.slope, self.slip = random.gauss(0.3, 0.9), random.uniform(0.6, 1.4), random.uniform(0, 0.06)
        self.ease = {kind: random.gauss(0, 0.7) for kind in TYPES}
        self.weakness = (random.choice(LEVELS), random.choice(TYPES))

    def chance(self, level, types):
        ease = mean(self.ease[kind] - ((level, kind) == self.weakness) for kind in types)
        log_odds = self.ability + self.slope * (1 - LEVELS.index(level)) + ease
        return 0.25 + (0.75 - self.slip) / (1 + exp(-log_odds))

    def history(self, length):
        asked = [(self.random.choice(LEVELS), (self.random.choice(TYPES),)) for _ in range(length)]
        return [Answered(self.random.random() < self.chance(*question), *question) for question in asked]

    def mean_chance(self, written):
        return mean(self.chance(one.difficulty, one.question.fields["error_type"].split(",")) for one in written)


def estimation_error(seed, length):
    truth = Simulated(seed)
    fitted = Student(truth.history(length))
    return mean(abs(fitted.chance(lv, (kind,)) - truth.chance(lv, (kind,))) for lv in LEVELS for kind in TYPES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exams", type=Path)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--target", type=float, default=0.7)
    arguments = parser.parse_args()
    for length in (0, 20, 60, 200):
        print(
            f"{length} past answers: estimates are off by {mean(estimation_error(s, length) for s in range(200)):.3f}"
        )
    solver, fitted, unfitted = Solver(jobs=1), [], []
    for seed, text in enumerate(sample_passages(arguments.exams, arguments.students, seed=1)):
        truth = Simulated(seed)
        writer = QuestionWriter(student=Student(truth.history(60)), target=arguments.target, solver=solver)
        if written := writer.write(text):
            fitted.append(truth.mean_chance(written))
            unfitted.append(mean(truth.chance("medium", (kind,)) for kind in TYPES))
    for name, chances in (("fitted", fitted), ("medium questions of any type", unfitted)):
        distance = mean(abs(chance - arguments.target) for chance in chances)
        print(f"{name}: {len(chances)} students, mean chance {mean(chances):.3f}, {distance:.3f} from the target")


if __name__ == "__main__":
    main()
