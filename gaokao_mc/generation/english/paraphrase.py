"""The paper's five kinds of rewriting. A rule returns None unless it is sure to keep the meaning."""

import re
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from gaokao_mc.generation.english.entities import SPEECH
from gaokao_mc.generation.english.kinds import PERSON, kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import child, children, inflect, parse, phrase
from gaokao_mc.generation.english.predicates import SUBJECTS, is_break
from gaokao_mc.generation.english.wordnet import load_wordnet

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NO_PASSIVE = word_set("have be become get lack resemble cost mean want like take make do leave reach enter join meet")
_SCOPE_WORDS = word_set("not n't n’t no never nobody nothing none few only every each all any")
_MOVABLE = word_set("when after before because although while since in on at during")
_INTENDING = word_set("decide promise")
_INTERCHANGEABLE = {
    "VERB": (
        "verb",
        word_set(
            """complete finish buy purchase build construct choose select assess evaluate help assist
            calculate compute hide conceal forbid prohibit repair mend spark trigger emphasize stress"""
        ),
    ),
    "ADV": (
        "adv",
        word_set(
            """quickly rapidly almost nearly often frequently mainly chiefly usually normally rarely seldom completely
            entirely totally exactly precisely especially particularly mostly largely"""
        ),
    ),
    "ADJ": ("adj", word_set("huge immense vast cheap inexpensive famous renowned")),
}
"""WordNet's synonyms are taken only from among these: without knowing a word's sense, most others change it."""
_OTHER_CASE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_OTHER_CASE |= {value: key for key, value in _OTHER_CASE.items()} | {"me": "I"}


def _root(doc: Doc) -> Token:
    return doc[:].root


def _inside(doc: Doc, start: int, end: int) -> str:
    """A stretch of the sentence, as it would be written in the middle of one."""
    text = doc[start:end].text
    keeps_capital = (
        start >= end
        or doc[start].pos_ == "PROPN"
        or doc[start].text == "I"
        or not doc[start].is_title
        or (doc[start].ent_type_ in ("NORP", "PERSON", "ORG", "GPE") and doc[start].pos_ != "DET")
    )
    return text if keeps_capital else text[0].lower() + text[1:]


def _sentence(*parts: str) -> str:
    text = re.sub(r" (?=[,.;:](?:\s|$))", "", " ".join(part for part in parts if part))
    return text[0].upper() + text[1:]


def _replaced(doc: Doc, start: int, end: int, words: str) -> str:
    return _sentence(doc[:start].text, words, doc[end:].text)


def _synonym(word: Token) -> str | None:
    part, plain = _INTERCHANGEABLE.get(word.pos_, ("", frozenset()))
    if word.lemma_ not in plain or not word.is_lower or word.ent_type_ or word.tag_ in ("JJR", "JJS", "RBR"):
        return None
    if part == "verb" and (not child(word, "dobj", "nsubjpass") or child(word, "prt", "dative", "xcomp", "ccomp")):
        return None
    if part == "adv" and (word.head.pos_ != "VERB" or child(word, "advmod")):
        return None
    synonym = next((other for other in load_wordnet().synonyms(word.lemma_, part) if other in plain), None)
    return inflect(synonym, word.tag_) if synonym and part == "verb" else synonym


def replace_synonyms(doc: Doc) -> str | None:
    """He completed the task quickly. -> He finished the task rapidly."""
    words, is_quoted = [word.text for word in doc], False
    for word in doc:
        is_quoted ^= word.text in ("“", "”", '"')
        before = doc[word.i - 1]
        if not is_quoted and word.i and before.whitespace_ and (new := _synonym(word)):
            if word.i + 1 < len(doc) and word.nbor().tag_ == "HYPH":
                continue
            words[word.i] = new
            if before.lower_ in ("a", "an"):
                words[before.i] = before.text[0] + "n" * (new[0] in "aeiou")
    return "".join(text + word.whitespace_ for text, word in zip(words, doc, strict=True))


def _moved(head: Token) -> str:
    return _OTHER_CASE.get(head.lower_) or _inside(head.doc, head.left_edge.i, head.right_edge.i + 1)


def change_voice(doc: Doc) -> str | None:
    """The chef cooked a meal. <-> A meal was cooked by the chef."""
    verb = _root(doc)
    subject, agent = child(verb, *SUBJECTS), child(verb, "agent")
    other = child(verb, "dobj") if agent is None else child(agent, "pobj")
    if (
        subject is None
        or other is None
        or verb.lemma_ in _NO_PASSIVE
        or child(verb, "conj", "xcomp", "ccomp", "dative", "advcl", "oprd", "prt")
    ):
        return None
    words = [*subject.subtree, *other.subtree]
    if other.ent_type_ in ("MONEY", "QUANTITY", "CARDINAL", "DATE", "TIME", "PERCENT"):
        return None
    if any(
        word.lower_ in _SCOPE_WORDS
        or word.tag_ == "PRP$"
        or word.pos_ == "VERB"
        or is_break(word)
        or word.lower_.endswith("self")
        for word in words
    ):
        return None
    group = [word.lower_ for word in doc[subject.right_edge.i + 1 : verb.i]]
    plural = other.tag_ in ("NNS", "NNPS") or other.lower_ in ("them", "us", "you") or bool(child(other, "conj"))
    if (
        agent is None
        and not group
        and not child(other, "nummod")
        and other.left_edge.i == verb.i + 1
        and verb.tag_ == "VBD"
    ):
        middle = f"{'were' if plural else 'was'} {inflect(verb.lemma_, 'VBN')} by"
    elif agent is not None and agent.i == verb.i + 1:
        have, present = ("have", "VBP") if plural else ("has", "VBZ")
        past, now, perfect = inflect(verb.lemma_, "VBD"), inflect(verb.lemma_, present), f"{have} {verb.text}"
        forms = {"was": past, "were": past, "is": now, "are": now, "has been": perfect, "have been": perfect}
        middle = forms.get(" ".join(group), "")
    else:
        return None
    before, after = doc[: subject.left_edge.i].text, doc[other.right_edge.i + 1 :].text
    return _sentence(before, _moved(other), middle, _moved(subject), after) if middle else None


def simplify(doc: Doc) -> str | None:
    """The book, which is very interesting, … -> The very interesting book …; a law that was passed -> a law passed."""
    for clause in (word for word in doc if word.dep_ == "relcl"):
        noun, start, end = clause.head, clause.left_edge.i, clause.right_edge.i + 1
        if doc[start].lower_ not in ("who", "which", "that") or doc[start].dep_ not in SUBJECTS:
            continue
        copula, quality = doc[start + 1], child(clause, "acomp")
        if copula.lower_ not in ("is", "are", "was", "were") or child(clause, "neg", "conj"):
            continue
        if quality is not None and quality.i == end - 1 and noun.i and noun.nbor(-1).lower_ == "the":
            is_fenced = doc[start - 1].text == "," and end < len(doc) and doc[end].text == ","
            return _replaced(doc, noun.i, end + is_fenced, f"{phrase(quality)} {noun.text}")
        is_participle = clause.tag_ in ("VBN", "VBG") and clause.i == start + 2 and clause.i < end - 1
        if is_participle and noun.i == start - 1:
            return _replaced(doc, start, start + 2, "")
    return None


def elaborate(doc: Doc) -> str | None:
    """He decided to buy it. -> He decided that he would buy it.; Lee, a nurse, … -> Lee, who is a nurse, …"""
    verb = _root(doc)
    subject, action = child(verb, "nsubj"), child(verb, "xcomp")
    if subject is None:
        return None
    intends = verb.lemma_ in _INTENDING and verb.tag_ == "VBD" and subject.lower_ in ("he", "she", "they", "we")
    if intends and action is not None and doc[verb.i + 1 : action.i].text == "to":
        return _replaced(doc, verb.i + 1, action.i, f"that {subject.lower_} would")
    is_present = verb.tag_ == "VBZ" or verb.lemma_ in SPEECH
    for role in children(subject, "appos") if is_present and subject.pos_ == "PROPN" else ():
        start, kind = role.left_edge.i, kind_of_noun(role.lemma_)
        if kind and role.tag_ == "NN" and doc[start - 1].text == "," and doc[start].pos_ == "DET":
            return _replaced(doc, start, start, "who is" if kind == PERSON else "which is")
    return None


def reorder(doc: Doc) -> str | None:
    """When I arrived, it had begun. -> It had begun when I arrived.; It is round, Lee said. -> Lee said that…"""
    verb, last = _root(doc), len(doc) - 1
    subject, opener = child(verb, *SUBJECTS), next((word for word in verb.lefts if not word.is_punct), None)
    if subject is None or opener is None or doc[last].text != ".":
        return None
    start, end = opener.left_edge.i, opener.right_edge.i + 1
    if (
        opener.dep_ == "ccomp"
        and verb.lemma_ in SPEECH
        and not child(verb, "conj", "dobj", "advcl", "prep", "aux", "neg")
    ):
        between = doc[end : min(subject.left_edge.i, verb.i)]
        is_last = max(subject.right_edge.i, verb.i) >= last - 1 and len(children(verb, "ccomp")) == 1
        if is_last and len(between) and all(word.is_punct for word in (*between, *doc[:start])):
            start += doc[start].is_quote
            start += doc[start].pos_ == "CCONJ"
            speaker = phrase(subject).rstrip(",.")
            return _sentence(speaker + "," * ("," in speaker), verb.text, "that", _inside(doc, start, end), ".")
    elif opener.dep_ in ("advcl", "prep") and not start and doc[0].lower_ in _MOVABLE and doc[end].text == ",":
        main = doc[end + 1 : last]
        is_simple = not any(
            word.lower_ in _SCOPE_WORDS
            or is_break(word)
            or (word.pos_ in ("VERB", "AUX") and verb not in (word, word.head))
            or word.dep_ in ("ccomp", "advcl", "xcomp", "conj")
            for word in main
        )
        if is_simple and not any(word.ent_type_ == "DATE" for word in main):
            return _sentence(main.text, _inside(doc, 0, end), ".")
    return None


RULES: dict[str, Callable[[Doc], str | None]] = {
    "synonym": replace_synonyms,
    "voice": change_voice,
    "simplify": simplify,
    "elaborate": elaborate,
    "reorder": reorder,
}


def _fixed_words(doc: Doc) -> Counter[str]:
    return Counter(word.lower_ for word in doc if word.like_num or word.lower_ in _SCOPE_WORDS)


def means_the_same(sentence: Doc, paraphrase: Doc) -> bool:
    """Whether names, numbers and negations are kept, and the paraphrase still reads as a sentence."""
    names = {word.lower_ for word in sentence if word.pos_ == "PROPN"}
    is_sentence = child(_root(paraphrase), *SUBJECTS) is not None
    return (
        is_sentence
        and names <= {word.lower_ for word in paraphrase}
        and _fixed_words(sentence) == _fixed_words(paraphrase)
    )


def paraphrases(sentence: Doc) -> dict[str, Doc]:
    """A version for each rule that applies."""
    texts = {name: text for name, rule in RULES.items() if (text := rule(sentence)) and text != sentence.text}
    versions = zip(texts, parse(texts.values()), strict=True)
    return {name: doc for name, doc in versions if means_the_same(sentence, doc)}
