"""Rebuild the table that tells the generator which words go together.

python -m training.usage TRAIN.jsonl
"""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from gaokao_mc import read_exam
from gaokao_mc.generation.usage import BITS, TABLE, bit, words_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    questions = read_exam(parser.parse_args().train)
    seen = np.zeros(BITS, bool)
    for text in {text for question in questions for text in (question.passage, *question.options)}:
        seen[[bit(pair) for pair in pairwise(words_of(text))]] = True
    save_file({"seen": np.packbits(seen)}, TABLE)
    TABLE.chmod(0o644)
    print(f"{seen.mean():.1%} of the bits are set")


if __name__ == "__main__":
    main()
