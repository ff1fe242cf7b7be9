"""What kind of thing a name stands for, and the words that ask for it."""

from dataclasses import dataclass

from gaokao_mc.generation.english import wordnet
from gaokao_mc.generation.english.wordnet import load_wordnet


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True)
class Kind:
    """`noun` describes one of the kind, as in "the company that…"; it is empty where that is not known."""

    family: str
    noun: str = ""

    @property
    def wh(self) -> str:
        if self.family in ("person", "agent"):
            return "who"
        if self.family == "unknown":
            return "who or what"
        return f"which {self.noun}" if self.noun else "what"

    @property
    def relative(self) -> str:
        return "who" if self.family == "person" else "that"


PERSON = Kind("person", "person")
ORGANIZATION = Kind("organization", "organization")
AGENT = Kind("agent")
"""A person or an organization: it speaks or decides."""
PLACE = Kind("place", "place")
TIME = Kind("time")
THING = Kind("thing")
UNKNOWN = Kind("unknown")

_COMPANIES = word_set("firm giant maker manufacturer retailer start-up startup corporation inc ltd chain brand")
_ORGANIZATIONS = word_set(
    """organization organisation group institute association society council agency commission committee ministry
    department foundation centre center union federation authority administration office fund trust service
    thinktank consultancy board bureau academy nations party parliament assembly congress court programme forum"""
)
_NOUNS = {
    **dict.fromkeys(_COMPANIES, Kind("organization", "company")),
    **dict.fromkeys(_ORGANIZATIONS, ORGANIZATION),
    **{
        noun: Kind(family, noun)
        for family, nouns in {
            "organization": "company charity university college school band newspaper magazine bank airline club "
            "team museum hospital",
            "place": "country city town village island state region continent river lake mountain ocean park province",
            "thing": "film book novel app website game ship planet song album disease drug robot festival language",
        }.items()
        for noun in nouns.split()
    },
    "capital": Kind("place", "city"),
    "nation": Kind("place", "country"),
    "movie": Kind("thing", "film"),
}
_NOT_ONLY_PEOPLE = word_set(
    """leader producer operator provider supplier owner publisher developer member partner rival competitor winner
    host sponsor employer exporter importer user consumer customer pioneer favourite neighbour parent creator
    broadcaster distributor regulator watchdog contributor buyer seller donor investor loser model subject case"""
)
_KNOWN_CLASSES = {
    **{noun: _NOUNS[noun] for noun in ("city", "town", "country", "continent", "island", "river", "ocean", "planet")},
    "American state": _NOUNS["state"],
    "location": PLACE,
    "person": PERSON,
}
_FILM = Kind("thing", "film")
USUAL_KINDS: dict[str, tuple[Kind | None, Kind | None]] = {
    "direct": (PERSON, _FILM),
    "star in": (PERSON, _FILM),
    "act in": (PERSON, _FILM),
    "star": (_FILM, PERSON),
    "marry": (PERSON, PERSON),
    "marry to": (PERSON, PERSON),
    "found": (PERSON, ORGANIZATION),
    "capital": (Kind("place", "city"), PLACE),
    "director": (PERSON, None),
    **dict.fromkeys(("write", "compose", "paint"), (PERSON, Kind("thing", "work"))),
    "author": (PERSON, Kind("thing", "work")),
    **dict.fromkeys(("discover", "invent", "design"), (PERSON, None)),
    **dict.fromkeys(("bear in", "die in", "live in"), (PERSON, PLACE)),
    **dict.fromkeys(("work at", "work for", "study at", "educate at", "graduate from"), (PERSON, ORGANIZATION)),
    **dict.fromkeys(("locate in", "base in", "headquarter in", "flow through"), (None, PLACE)),
    **dict.fromkeys(
        word_set("spouse wife husband parent child father mother son daughter sibling brother sister"),
        (PERSON, PERSON),
    ),
    "remake": (_FILM, _FILM),
    "nationality": (None, PERSON),
}
"""The usual kinds of subject and object, by verb or noun."""


def kind_of_noun(noun: str) -> Kind | None:
    """The kind of whatever a common noun describes."""
    noun = noun.lower()
    if noun in _NOUNS:
        return _NOUNS[noun]
    category = None if noun in _NOT_ONLY_PEOPLE else load_wordnet().category(noun)
    return {wordnet.PERSON: PERSON, wordnet.ANIMAL: Kind("animal", "animal")}.get(category or 0)


def is_group(noun: str) -> bool:
    return load_wordnet().category(noun) == wordnet.GROUP


def kind_in_dictionary(name: str) -> Kind | None:
    """The kind of a name that WordNet knows, such as Magellan or Peru."""
    dictionary = load_wordnet()
    senses = dictionary.senses(name)
    if not (senses and senses[0].instance_of):
        return None
    classes = [dictionary.classes(sense) for sense in senses if name in sense.words] or [[]]
    if "country" in (name for names in classes[:2] for name in names):
        return _NOUNS["country"]
    return next((kind for name, kind in _KNOWN_CLASSES.items() if name in classes[0]), None)
