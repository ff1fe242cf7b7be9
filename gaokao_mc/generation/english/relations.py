"""English for the relations of a knowledge graph, however they are spelt: directed_by, birthPlace, capital of."""

import re
from dataclasses import dataclass
from functools import cache

from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.graph import SLOT
from gaokao_mc.generation.english.kinds import USUAL_KINDS, Kind, kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import inflect, lemmas, verb_forms

TYPE_RELATIONS = ("type", "is a", "is an", "isa", "instance of", "is instance of", "a")
_PREPOSITIONS = word_set("in on at to for from by with of into as near about after under through against within")
_INTRANSITIVE = word_set(
    """star act appear die live work play study graduate perform compete serve belong flow originate occur happen
    participate succeed contribute consist reside specialize specialise lead teach move travel sail retire grow"""
)
_STATES = word_set("locate base situate marry headquarter know own surround border speak use contain relate affiliate")
_AUXILIARIES = {"is": "is", "are": "is", "was": "was", "were": "was"}
_REWORDED = {
    "award received": "received",
    "headquarters": "based in",
    "headquarters location": "based in",
    "starring": "stars",
    "starred actors": "stars",
    "birth place": "born in",
    "birthplace": "born in",
    "place of birth": "born in",
    "death place": "died in",
    "place of death": "died in",
    "located in the administrative territorial entity": "located in",
    "shares border with": "borders",
}
_NOT_NOUNS = word_set("north south east west made full ahead out inside outside")
_SYMMETRIC = ("spouse", "marry", "marry to", "border", "sibling", "friend", "neighbour", "neighbor", "near", "next to")
_INVERSES = {"child": "parent", "star": "star in"}


@dataclass(frozen=True)
class Wording:
    """`key` is the same for two spellings of one relation. `is_reversed`: the file's object is the subject here."""

    key: str
    predicate: str
    ask_object: str
    object_clause: str
    role: str = ""
    is_reversed: bool = False
    subject_kind: Kind | None = None
    object_kind: Kind | None = None

    def meaning(self, of_subject: bool) -> tuple[str, bool]:
        """What the relation says of its subject or its object, alike for relations that say the same."""
        if self.key in _INVERSES:
            return _INVERSES[self.key], not of_subject
        return self.key, of_subject or self.key in _SYMMETRIC


@cache
def relation_words(relation: str) -> str:
    name = re.split(r"[/#:]|\.(?=\w)", relation.strip("/<> "))[-1]
    return " ".join(re.findall(r"[^\W_]+(?:['’-]\w+)*", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def _noun(words: list[str], is_reversed: bool) -> Wording:
    """The subject is the capital of the object."""
    article, words = (words[0], words[1:]) if words[0] in ("a", "an", "the") and words[1:] else ("the", words)
    head = words.index("of") - 1 if "of" in words[1:] else -1
    if words[head].endswith(("s", "children")):
        words[head] = next(iter(lemmas(words[head], "NOUN")), words[head])
    noun = " ".join("CEO" if word == "ceo" else word for word in words)
    if noun in ("part", "member"):
        return _with_auxiliary("is", [*["a"] * (noun == "member"), noun, "of"], is_reversed=is_reversed)
    ends = USUAL_KINDS.get(noun, (kind_of_noun(words[head]), None))
    predicate, owned = f"is {article} {noun} of {SLOT}", f"{noun} is {SLOT}"
    return Wording(noun, predicate, owned, f"whose {owned}", f"the {noun} of {SLOT}", is_reversed, *ends)


def _with_auxiliary(auxiliary: str, words: list[str], lemma: str = "", is_reversed: bool = False) -> Wording:
    rest, key = " ".join(words), " ".join([lemma, *words[1:]] if lemma else words)
    ends = USUAL_KINDS.get(key, (None, None))
    if lemma and words[1:] == ["by"]:
        return _active(lemma, "VBZ" if auxiliary == "is" else "VBD", [], is_reversed=True)
    return Wording(
        key,
        f"{auxiliary} {rest} {SLOT}",
        f"{auxiliary} {SLOT} {rest}",
        f"{SLOT} {auxiliary} {rest}",
        "",
        is_reversed,
        *ends,
    )


def _active(lemma: str, tag: str, rest: list[str], is_reversed: bool = False) -> Wording:
    finite, key = " ".join([inflect(lemma, tag), *rest]), " ".join([lemma, *rest])
    ask = f"{'did' if tag == 'VBD' else 'does'} {SLOT} {key}"
    return Wording(
        key, f"{finite} {SLOT}", ask, f"{SLOT} {finite}", "", is_reversed, *USUAL_KINDS.get(key, (None, None))
    )


def _as_verb(word: str) -> tuple[str, set[str]]:
    """The word's dictionary form as a verb, and the inflections that it can be."""
    for lemma in ("bear",) if word == "born" else lemmas(word, "VERB"):
        tags = {tag for tag in ("VBZ", "VBD", "VBN", "VBG") if word in verb_forms(lemma, tag)}
        if tags or word == "born":
            return lemma, tags or {"VBN"}
    return (word[:-2], {"VBD", "VBN"}) if word.endswith("ed") and not lemmas(word, "NOUN") else (word, set())


def _with_verb(auxiliary: str, words: list[str]) -> Wording | None:
    (lemma, tags), rest = _as_verb(words[0]), words[1:]
    has_preposition = words[-1] in _PREPOSITIONS
    is_passive = auxiliary or words[-1] == "by" or lemma not in _INTRANSITIVE
    if "VBN" in tags and has_preposition and rest[0] in _PREPOSITIONS | {"next"} and is_passive:
        return _with_auxiliary(auxiliary or ("is" if lemma in _STATES else "was"), words, lemma)
    names_people = "VBZ" in tags and lemma != "star" and kind_of_noun(lemma) == kinds.PERSON and not has_preposition
    if auxiliary or names_people or not tags & {"VBZ", "VBD"} or (rest == ["of"] and lemma not in _INTRANSITIVE):
        return None
    return _active(lemma, "VBZ" if "VBZ" in tags else "VBD", rest if has_preposition or not rest else ["the", *rest])


@cache
def word_relation(relation: str) -> Wording:
    spelt = relation_words(relation)
    words = _REWORDED.get(spelt, spelt).split()
    auxiliary = _AUXILIARIES[words.pop(0)] if words[0] in _AUXILIARIES and words[1:] else ""
    if words[0] in ("has", "have") and words[1:]:
        if "VBN" in _as_verb(words[1])[1]:
            words = [inflect(_as_verb(words[1])[0], "VBD"), *words[2:]]
        elif words[-1] not in _PREPOSITIONS:
            return _noun(words[1:], is_reversed=True)
    if wording := _with_verb(auxiliary, words):
        return wording
    if words[-1] == "of" and words[1:] and words[-2] not in _NOT_NOUNS:
        return _noun(words[:-1], is_reversed=False)
    if words[-1] in _PREPOSITIONS:
        is_person = len(words) == 2 and kind_of_noun(words[0]) == kinds.PERSON
        return _with_auxiliary(auxiliary or "is", ["an" if words[0][0] in "aeiou" else "a"] * is_person + words)
    return _noun(words[1:] if words[0] in _PREPOSITIONS else words, is_reversed=True)
