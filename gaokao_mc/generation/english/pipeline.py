"""spaCy's parser and LemmInflect's word forms, loaded when first needed."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from gaokao_mc.errors import ResourceError
from gaokao_mc.resources import import_extra

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

MODEL = "en_core_web_sm"


@cache
def load_pipeline() -> Language:
    spacy = import_extra("spacy", "english")
    try:
        return spacy.load(MODEL)
    except OSError as error:
        raise ResourceError(
            f"this needs spaCy's English pipeline. Run: python -m spacy download {MODEL}\n"
            f"or, in a conda environment: conda install -c conda-forge spacy-model-{MODEL}"
        ) from error


def parse(sentences: Iterable[str]) -> list[Doc]:
    """One tree for each sentence, with its white space evened out."""
    pipeline = load_pipeline()
    docs = [pipeline.make_doc(" ".join(sentence.split())) for sentence in sentences]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    return list(pipeline.pipe(docs, batch_size=64))


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def child(token: Token, *relations: str) -> Token | None:
    return next(iter(children(token, *relations)), None)


def phrase(token: Token) -> str:
    """The text of a token and all that depends on it."""
    return token.doc[token.left_edge.i : token.right_edge.i + 1].text


def verb_forms(lemma: str, tag: str) -> tuple[str, ...]:
    """The spellings of a verb under a Penn tag such as VBD, the usual one first."""
    return import_extra("lemminflect", "english").getInflection(lemma, tag) or (lemma,)


def inflect(lemma: str, tag: str) -> str:
    return verb_forms(lemma, tag)[0]


def lemmas(word: str, part: str) -> tuple[str, ...]:
    """The dictionary forms of a word as a VERB or NOUN; none if it cannot be one."""
    return import_extra("lemminflect", "english").getAllLemmas(word, part).get(part, ())
