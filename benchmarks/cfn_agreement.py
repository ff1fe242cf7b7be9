"""Do words that share a frame in Chinese FrameNet share or neighbour one in the project's lexicon?

python -m benchmarks.cfn_agreement CFN_FOLDER
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from gaokao_mc.dimensions.frames import RELATED, SAME, FrameLexicon


def read_instances(folder: Path) -> list[tuple[str, str]]:
    """The (target, frame) of every `TARGET 的框架是: FRAME` line."""
    instances = []
    for path in sorted(folder.glob("cfn-*_target_frame.txt")):
        for line in path.read_text(encoding="gb18030").splitlines():
            target, frame = line.split("的框架是:")
            instances.append((target.strip(), frame.strip()))
    return instances


def share_a_frame(words: list[str], instances: list[tuple[str, str]]) -> np.ndarray:
    """For every pair of the words, whether CFN puts both in one frame."""
    row_of = {word: row for row, word in enumerate(words)}
    members = defaultdict(list)
    for target, frame in set(instances):
        if target in row_of:
            members[frame].append(row_of[target])
    table = np.zeros((len(words), len(words)), bool)
    for rows in members.values():
        table[np.ix_(rows, rows)] = True
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds cfn-*_target_frame.txt")
    folder = parser.parse_args().folder
    instances = read_instances(folder)
    if not instances:
        parser.error(f"no cfn-*_target_frame.txt in {folder}")

    lexicon = FrameLexicon.shipped()
    targets = {target for target, _ in instances}
    covered = sorted(targets & lexicon.frames_of.keys())
    covered_instances = sum(target in lexicon.frames_of for target, _ in instances)
    print(f"lexicon: {len(set().union(*lexicon.frames_of.values()))} frames, {len(lexicon.frames_of)} words")
    print(f"CFN targets covered: {len(covered)} of {len(targets)} ({len(covered) / len(targets):.1%})")
    print(f"CFN instances covered: {covered_instances} of {len(instances)} ({covered_instances / len(instances):.1%})")

    # Taking all the pairs gives the exact expectation for a random one.
    pairs = np.triu_indices(len(covered), 1)
    ours = lexicon.compare(covered, covered)[pairs]
    together = share_a_frame(covered, instances)[pairs]
    for name, scores in (("pairs sharing a CFN frame", ours[together]), ("random pairs", ours)):
        print(
            f"{name}: n {len(scores)}, same frame {np.mean(scores == SAME):.1%}, "
            f"same or related {np.mean(scores >= RELATED):.1%}"
        )


if __name__ == "__main__":
    main()
