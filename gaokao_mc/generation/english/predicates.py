"""Cuts a verb's predicate out of its sentence, if it is whole and can be understood without that sentence.

A predicate is one unbroken stretch of the sentence, so that a wrongly attached phrase seldom harms its grammar.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from gaokao_mc.generation.english.entities import SPEECH
from gaokao_mc.generation.english.kinds import PERSON, UNKNOWN, Kind, kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import child, children, inflect, phrase

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass")
LONGEST = 22
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_BREAKS = word_set(", ; : . – — -- ! ? … ...")
_COMPLEMENTS = ("dobj", "attr", "acomp", "ccomp", "xcomp", "prep", "agent", "oprd")
_OPTIONAL = word_set("punct appos relcl advcl acl prep npadvmod advmod parataxis")
_LINKING_ADVERBS = word_set("also then however therefore thus too instead nevertheless similarly even meanwhile")
_NEEDS_CONTEXT = word_set(
    """i me my mine myself we us our ours ourselves you your yours yourself here these those same latter
    another others else similar likewise both either neither ones again so too instead"""
)
_TIMES = word_set("year month week summer winter spring autumn century decade morning season")
_PRONOUNS = {
    **dict.fromkeys(word_set("he him his himself she her hers herself"), ("person", "agent", "animal")),
    **dict.fromkeys(word_set("it its itself"), ("organization", "place", "thing", "agent")),
    **dict.fromkeys(word_set("they them their theirs themselves"), ("count",)),
}


@dataclass(frozen=True)
class Predicate:
    """A verb with its auxiliaries and all that follows. `setting` is a time or place that opened the clause."""

    verb: Token
    words: tuple[Token, ...]
    setting: str = ""

    @property
    def text(self) -> str:
        return f"{join(self.words)} {self.setting}".strip()

    def only_labels(self, kind: Kind) -> bool:
        """Whether it says little more than the kind does: "Which company is a family company?"."""
        noun = child(self.verb, "attr")
        is_indefinite = noun is not None and noun.left_edge.lower_ in ("a", "an")
        return is_indefinite and noun is not None and kind != PERSON and kind_of_noun(noun.lemma_) == kind

    @property
    def is_plural(self) -> bool:
        return self.finite.tag_ == "VBP" or self.finite.lower_ == "were"

    @property
    def singular(self) -> str:
        """The text as it follows "what" or "who"."""
        finite = self.finite
        form = "was" if finite.lower_ == "were" else inflect(finite.lemma_, "VBZ")
        return re.sub(rf"\b{re.escape(finite.text)}\b", form, self.text, count=1) if self.is_plural else self.text

    @property
    def finite(self) -> Token:
        return next(word for word in self.words if word == self.verb or word.dep_ in ("aux", "auxpass"))


def join(words: Sequence[Token]) -> str:
    """Tokens as text, with one space wherever some were left out."""
    gaps = [word.whitespace_ if after.i == word.i + 1 or after.is_punct else " " for word, after in pairwise(words)]
    return "".join(word.text + gap for word, gap in zip(words, [*gaps, ""], strict=False))


def without_brackets(words: Sequence[Token]) -> list[Token]:
    kept, depth = [], 0
    for word in words:
        depth += word.text in ("(", "[")
        if not depth:
            kept.append(word)
        depth -= word.text in (")", "]")
    return kept


def is_break(word: Token) -> bool:
    return word.text in _BREAKS or (word.text == "-" and bool(word.whitespace_))


def _is_optional(word: Token, verb: Token) -> bool:
    if word.dep_ in ("cc", "conj"):
        return word.head == verb
    if word.dep_ == "prep":
        return is_break(word.left_edge.nbor(-1))
    return word.dep_ in _OPTIONAL and word.left_edge.lower_ not in ("if", "unless", "than", "only", "until")


def is_whole(words: Sequence[Token], head: Token) -> bool:
    """Whether a stretch is a phrase that lacks nothing to its right but what can be left out."""
    first, last = words[0].i, words[-1]
    if last.pos_ in ("DET", "CCONJ", "SCONJ", "AUX") or last.tag_ in ("IN", "TO", "POS", "PRP$", "WDT", "WP", "HYPH"):
        return False
    if any(word != head and not word.is_punct and not first <= word.head.i <= last.i for word in words):
        return False
    bracketed = set(range(last.i + 1, len(head.doc))) - {
        word.i for word in without_brackets(list(head.doc[last.i + 1 :]))
    }
    dropped = (right for word in words for right in word.rights if right.i > last.i and right.i not in bracketed)
    return all(_is_optional(word, head) for word in dropped)


def _is_list_comma(word: Token) -> bool:
    before = word.nbor(-1)
    listed = any(token.dep_ == "conj" and token.pos_ in ("NOUN", "PROPN", "ADJ") for token in before.children)
    return word.text == "," and (listed or before.dep_ == "amod" or (before.dep_ == "conj" and before.pos_ != "VERB"))


def _pronoun_is_clear(word: Token, words: Sequence[Token], subject: Kind) -> bool:
    """Whether a pronoun is a mere placeholder, or can mean the subject or a plural noun before it."""
    if word.lower_ == "it" and word.dep_ == "nsubj" and child(word.head, "acomp"):
        return any(clause in words for clause in children(word.head, "xcomp", "ccomp"))
    families = _PRONOUNS[word.lower_]
    follows_plural = "count" in families and any(other.tag_ == "NNS" for other in words if other.i < word.i)
    is_object = word.lower_ in ("him", "them") or (word.tag_ == "PRP" and word.dep_ in ("dobj", "pobj"))
    return follows_plural or word.lower_.endswith("self") or (subject.family in families and not is_object)


def _needs_context(word: Token) -> bool:
    match word.lower_:
        case "such":
            return word.head.lower_ != "as"
        case "former":
            return word.dep_ != "amod"
        case "this" | "that":
            return word.tag_ == "DT" and word.head.lower_ not in _TIMES
        case "there":
            return word.tag_ != "EX"
    return word.lower_ in _NEEDS_CONTEXT and word.text != "US"


def _is_well_punctuated(words: Sequence[Token]) -> bool:
    text = join(words)
    is_balanced = text.count("“") == text.count("”") and text.find("“") <= text.find("”") and not text.count('"') % 2
    has_single_quote = " '" in text or any(word.text in ("‘", "'", "’") and word.tag_ != "POS" for word in words)
    has_break = any(word.is_bracket or (is_break(word) and not _is_list_comma(word)) for word in words)
    return is_balanced and not has_single_quote and not has_break and text.isprintable()


def stands_alone(words: Sequence[Token], subject: Kind | None = None) -> bool:
    """Whether the words are well formed and point to nothing outside them but their subject, if they have one."""
    if not _is_well_punctuated(words) or any(word.dep_ == "dep" or _needs_context(word) for word in words):
        return False
    return all(_pronoun_is_clear(word, words, subject or UNKNOWN) for word in words if word.lower_ in _PRONOUNS)


def _runs_on(verb: Token, words: Sequence[Token]) -> bool:
    """Whether a second sentence seems to have been taken for a clause, or "between" has lost its second half."""
    for word in words:
        if word.lower_ == "between" and (first := child(word, "pobj")) is not None:
            is_paired = any(other.lower_ == "and" and other.i > word.i for other in words)
            if not is_paired and not child(first, "nummod") and first.right_edge.i > words[-1].i:
                return True
        is_clause = word != verb and word.pos_ in ("VERB", "AUX") and child(word, *SUBJECTS) is not None
        if is_clause and verb.lemma_ not in SPEECH and word.left_edge.pos_ != "SCONJ":
            is_joined = any(other.pos_ == "CCONJ" for other in words if verb.i < other.i < word.i)
            if is_joined and not any(
                other.pos_ == "SCONJ" or other.tag_[0] == "W" for other in words if other.i < word.i
            ):
                return True
    return False


def _is_complete(verb: Token, words: Sequence[Token]) -> bool:
    """Whether the verb has its complement, and each clause inside has a subject."""
    complements = [word for word in children(verb, *_COMPLEMENTS) if word in words]
    clauses = [word for word in words if word.dep_ == "ccomp"]
    if any(not child(clause, *SUBJECTS, "expl", "csubj") for clause in clauses):
        return False
    if _runs_on(verb, words):
        return False
    if verb.lemma_ in ("write", "announce", "add") and child(verb, "dobj", "nsubjpass"):
        return bool(complements)
    if verb.lemma_ in SPEECH and not child(verb, "auxpass"):
        return any(word.dep_ in ("ccomp", "xcomp") for word in complements)
    return bool(complements) and words[-1].lemma_ not in SPEECH | {"do", "one"}


def _ends(verb: Token) -> Iterator[int]:
    """Where the predicate might end: at a mark or a second verb, or failing that before one of its clauses."""
    doc, last = verb.doc, verb.right_edge.i + 1
    stop = min((word.left_edge.i for word in verb.rights if word.dep_ in ("cc", "conj")), default=last)
    marks = [word.i for word in without_brackets(list(doc[verb.i + 1 : stop])) if is_break(word)]
    yield from (*marks, stop)
    clauses = [word for word in verb.rights if word.dep_ == "advcl" and word.left_edge.pos_ == "SCONJ"]
    yield from (word.left_edge.i for word in reversed(clauses) if word.left_edge.i < stop)


def _setting(openers: Sequence[Token]) -> str:
    for word in openers:
        place = child(word, "pobj") if word.lower_ in ("in", "on", "since", "during", "between") else None
        span = list(word.subtree)
        if place is not None and place.ent_type_ in ("DATE", "GPE") and len(span) <= 5 and stands_alone(span):
            return word.lower_ + phrase(word)[len(word) :]
    return ""


def cut_predicate(verb: Token, subject: Kind) -> Predicate | None:
    own_subject = child(verb, *SUBJECTS)
    lefts = list(verb.lefts)
    openers = [word for word in lefts if own_subject is not None and word.i < own_subject.i]
    if any(word.dep_ in ("aux", "auxpass", "neg", "ccomp", "dobj", "acomp", "attr", "xcomp") for word in openers):
        return None
    if any(
        word.left_edge.lower_ in ("if", "unless", "had", "should", "without")
        for word in children(verb, "advcl", "prep")
    ):
        return None
    group = [word for word in lefts if word not in openers and word.dep_ in ("aux", "auxpass", "neg", "advmod")]
    start = min((word.left_edge.i for word in group), default=verb.i)
    front = [word for word in verb.doc[start : verb.i + 1] if word.lower_ not in _LINKING_ADVERBS]
    if (
        verb not in front
        or not front[0].is_alpha
        or any(word.is_punct or word.pos_ in ("NOUN", "PRON") for word in front)
    ):
        return None
    finite = Predicate(verb, tuple(front)).finite
    is_hypothetical = finite.lower_ in ("would", "could") and any(word.dep_ in ("prep", "advcl") for word in openers)
    if finite.tag_ not in _FINITE or is_hypothetical:
        return None
    for end in _ends(verb):
        rest = [word for word in without_brackets(list(verb.doc[verb.i + 1 : end])) if word.lower_ != "also"]
        words = front + rest
        fits = bool(rest) and len(words) <= LONGEST
        if fits and is_whole(words, verb) and _is_complete(verb, words) and stands_alone(words, subject):
            is_simple = not any(word.pos_ in ("VERB", "AUX") or word.ent_type_ == "DATE" for word in rest)
            return Predicate(verb, tuple(words), _setting(openers) if is_simple else "")
    return None
