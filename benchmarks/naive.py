"""The paper's formulas, written pair by pair: the reference for the fast scorers' values and speed."""

from collections.abc import Callable, Sequence

import numpy as np

from gaokao_mc.dimensions import Toolkit
from gaokao_mc.dimensions.hownet import Concept, HowNet
from gaokao_mc.item import Item


def sememe_similarity(hownet: HowNet, one: str, other: str) -> float:
    if one == other:
        return 1
    if concrete := one.startswith("(") + other.startswith("("):
        return 0.2 if concrete == 1 else 0
    return 1.6 / (1.6 + int(hownet.distances[hownet.nodes.get(one, -1), hownet.nodes.get(other, -1)]))


def set_similarity(hownet: HowNet, ones: Sequence[str], others: Sequence[str]) -> float:
    ones, others, size, total = list(ones), list(others), max(len(ones), len(others)), 0.0
    while ones and others:
        one, other = max(((a, b) for a in ones for b in others), key=lambda pair: sememe_similarity(hownet, *pair))
        total += sememe_similarity(hownet, one, other)
        ones.remove(one)
        others.remove(other)
    return (total + 0.2 * len(ones + others)) / size


def concept_similarity(hownet: HowNet, one: Concept, other: Concept) -> float:
    total, product = 0.0, float(one.function_word == other.function_word)
    for part, beta in enumerate((0.5, 0.2, 0.17, 0.13)):
        if slots := [slot for slot in one.slots | other.slots if slot[0] == part]:
            product *= sum(set_similarity(hownet, one.slots.get(s, ()), other.slots.get(s, ())) for s in slots) / len(
                slots
            )
        total += beta * product
    return total


def word_similarity(hownet: HowNet, one: str, other: str) -> float:
    return max((concept_similarity(hownet, a, b) for a in hownet.senses(one) for b in hownet.senses(other)), default=0)


def naive_scores(item: Item, kit: Toolkit) -> dict[str, list[float]]:
    def similar(one: str, other: str) -> float:
        return 1 if one == other else word_similarity(kit.hownet, one, other)

    def related(one: str, other: str) -> float:
        return 1 if one == other else max(float(np.dot(*kit.vectors.unit_vectors([one, other]))), 0)

    def scene(one: str, other: str) -> float:
        frames = kit.frames.relatedness(one, other)
        return frames and frames * (similar(one, other) + related(one, other)) / 2

    def score(words: list[str], measure: Callable[[str, str], float]) -> float:
        return max(
            sum(max((measure(a, s) for s in sentence.content), default=0) for a in words) / max(len(words), 1)
            for sentence, inside in zip(item.passage.sentences, item.passage.within(item.stem.parts), strict=True)
            if inside
        )

    return {
        "bow": [score(option.content, str.__eq__) for option in item.options],
        "hownet": [score(option.content, similar) for option in item.options],
        "word2vec": [score(option.content, related) for option in item.options],
        "cfn": [score([w for w in option.content if w in kit.frames.frames_of], scene) for option in item.options],
    }
