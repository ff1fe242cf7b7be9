"""English for the relations of a knowledge graph, however they are spelt: directed_by, birthPlace, capital of."""

import re
from dataclasses import dataclass
from functools import cache

from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.graph import SLOT
from gaokao_mc.generation.english.kinds import Kind, kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import inflect, lemmas, verb_forms

TYPE_RELATIONS = ("type", "is a", "is an", "isa", "instance of", "is instance of", "a")
_PREPOSITIONS = word_set("in on at to for from by with of into as near about after under through against within")
_INTRANSITIVE = word_set(
    """star act appear die live work play study graduate perform compete serve belong flow originate occur happen
    participate succeed contribute consist reside specialize specialise lead teach move travel sail retire grow"""
)
_STATES = word_set("locate base situate marry headquarter know own surround border speak use contain relate affiliate")
_REWORDED = {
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
_FILM = Kind("thing", "film")
_ENDS: dict[str, tuple[Kind | None, Kind | None]] = {
    "direct": (kinds.PERSON, _FILM),
    "star in": (kinds.PERSON, _FILM),
    "act in": (kinds.PERSON, _FILM),
    "star": (_FILM, kinds.PERSON),
    "marry": (kinds.PERSON, kinds.PERSON),
    "marry to": (kinds.PERSON, kinds.PERSON),
    "found": (kinds.PERSON, kinds.ORGANIZATION),
    "capital": (Kind("place", "city"), kinds.PLACE),
    "director": (kinds.PERSON, None),
    **dict.fromkeys(("write", "compose", "paint"), (kinds.PERSON, Kind("thing", "work"))),
    "author": (kinds.PERSON, Kind("thing", "work")),
    **dict.fromkeys(("discover", "invent", "design"), (kinds.PERSON, None)),
    **dict.fromkeys(("bear in", "die in", "live in"), (kinds.PERSON, kinds.PLACE)),
    **dict.fromkeys(
        ("work at", "work for", "study at", "educate at", "graduate from"), (kinds.PERSON, kinds.ORGANIZATION)
    ),
    **dict.fromkeys(("locate in", "base in", "headquarter in", "flow through"), (None, kinds.PLACE)),
    **dict.fromkeys(
        word_set("spouse wife husband parent child father mother son daughter sibling brother sister"),
        (kinds.PERSON, kinds.PERSON),
    ),
    "nationality": (None, kinds.PERSON),
}
"""The usual kinds of subject and object, for graphs that state none."""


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


@cache
def relation_words(relation: str) -> str:
    name = re.split(r"[/#:]|\.(?=\w)", relation.strip("/<> "))[-1]
    return " ".join(re.findall(r"[^\W_]+(?:['’-]\w+)*", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower() or "link"


def _noun(words: list[str], is_reversed: bool) -> Wording:
    """The subject is the capital of the object."""
    words = words[1:] if words[0] in ("a", "an", "the") and words[1:] else words
    head = words.index("of") - 1 if "of" in words[1:] else -1
    words[head] = (
        next(iter(lemmas(words[head], "NOUN")), words[head]) if words[head].endswith(("s", "children")) else words[head]
    )
    noun = " ".join(words)
    subject_kind, object_kind = _ENDS.get(noun, (kind_of_noun(words[head]), None))
    if noun in ("part", "member"):
        owned = f"{'a ' * (noun == 'member')}{noun} of"
        return Wording(noun, f"is {owned} {SLOT}", f"is {SLOT} {owned}", f"{SLOT} is {owned}", "", is_reversed)
    role = f"the {noun} of"
    return Wording(
        noun,
        f"is {role} {SLOT}",
        f"is {SLOT} {role}",
        f"{SLOT} is {role}",
        f"{role} {SLOT}",
        is_reversed,
        subject_kind,
        object_kind,
    )


def _with_auxiliary(auxiliary: str, words: list[str], lemma: str = "") -> Wording:
    rest, key = " ".join(words), " ".join([lemma, *words[1:]] if lemma else words)
    is_agent = bool(lemma) and words[1:] == ["by"]
    ends = _ENDS.get(lemma if is_agent else key, (None, None))
    if is_agent:
        return _active(lemma, "VBZ" if auxiliary == "is" else "VBD", [], is_reversed=True)
    return Wording(
        key, f"{auxiliary} {rest} {SLOT}", f"{auxiliary} {SLOT} {rest}", f"{SLOT} {auxiliary} {rest}", "", False, *ends
    )


def _active(lemma: str, tag: str, rest: list[str], is_reversed: bool = False) -> Wording:
    finite, key = " ".join([inflect(lemma, tag), *rest]), " ".join([lemma, *rest])
    ask = f"{'did' if tag == 'VBD' else 'does'} {SLOT} {key}"
    return Wording(key, f"{finite} {SLOT}", ask, f"{SLOT} {finite}", "", is_reversed, *_ENDS.get(key, (None, None)))


def _as_verb(word: str) -> tuple[str, set[str]]:
    """The word's dictionary form as a verb, and the inflections that it can be."""
    for lemma in ("bear",) if word == "born" else lemmas(word, "VERB"):
        tags = {tag for tag in ("VBZ", "VBD", "VBN", "VBG") if word in verb_forms(lemma, tag)}
        if tags or word == "born":
            return lemma, tags or {"VBN"}
    return (word[:-2], {"VBD", "VBN"}) if word.endswith("ed") and not lemmas(word, "NOUN") else (word, set())


@cache
def word_relation(relation: str) -> Wording:
    spelt = relation_words(relation)
    words = _REWORDED.get(spelt, spelt).split()
    auxiliary = words.pop(0) if words[0] in ("is", "was", "are", "were") and words[1:] else ""
    auxiliary = {"are": "is", "were": "was"}.get(auxiliary, auxiliary)
    if (
        words[0] in ("has", "have")
        and words[1:]
        and words[-1] not in _PREPOSITIONS
        and "VBN" not in _as_verb(words[1])[1]
    ):
        return _noun(words[1:], is_reversed=True)
    words = words[1:] if words[0] == "has" and words[1:] and "VBN" in _as_verb(words[1])[1] else words
    (lemma, tags), has_preposition = _as_verb(words[0]), words[-1] in _PREPOSITIONS
    if (
        "VBN" in tags
        and has_preposition
        and words[1:2]
        and words[1] in _PREPOSITIONS
        and (auxiliary or words[-1] == "by" or lemma not in _INTRANSITIVE)
    ):
        return _with_auxiliary(auxiliary or ("is" if lemma in _STATES else "was"), words, lemma)
    is_plural_noun = (
        "VBZ" in tags
        and lemma != "star"
        and (kind_of_noun(lemma) == kinds.PERSON or words[-1] == "of")
        and lemma != "consist"
        and words[1:] in ([], ["of"])
    )
    if (
        tags & {"VBZ", "VBD"}
        and not auxiliary
        and not is_plural_noun
        and (has_preposition or len(words) == 1 or lemma != words[0])
    ):
        return _active(lemma, "VBZ" if "VBZ" in tags else "VBD", words[1:])
    is_noun = bool(lemmas(words[-2], "NOUN") or kind_of_noun(words[-2])) if words[1:] else False
    if words[-1] == "of" and is_noun and words[-2] not in ("north", "south", "east", "west"):
        return _noun(words[:-1], is_reversed=False)
    if has_preposition:
        needs_article = is_noun and not auxiliary and kind_of_noun(words[-2]) == kinds.PERSON
        return _with_auxiliary(
            auxiliary or "is",
            ["a", *words]
            if needs_article and words[0][0] not in "aeiou"
            else ["an", *words]
            if needs_article
            else words,
        )
    return _noun(words[1:] if words[0] in _PREPOSITIONS and words[1:] else words, is_reversed=True)
