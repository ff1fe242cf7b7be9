"""Turn a passage's sentences into statements that stand alone, by condensing them, resolving pronouns and joining."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from gaokao_mc.generation import grammar
from gaokao_mc.generation.wording import masked, wording
from gaokao_mc.text.parts import CIRCLED
from gaokao_mc.text.passage import AnalysedPassage, ngrams
from gaokao_mc.text.ranking import pick_covering, textrank, word_similarity

MOST_SENTENCES = 120
"""Of a longer passage, only so many central sentences are used."""
_MOST_SHARED_RUNS = 6
_RANKED_AT_ONCE = 1000
_JOINED_WITHIN, _HEARSAY_REACH = 9, 2
_MOST_FIRST_PERSON = 3
"""Where the author says 我 more often, 我们 means particular people."""

_GLUED_HEADING = re.compile(r"[一-鿿”]\s{2,}[一-鿿“]|__")
_NUMBERING = re.compile(rf"^(?:[{CIRCLED}]|（?[0-9一二三四五]{{1,2}}[）、]|材料[一二三四五]：?)+")
_ASIDE = re.compile(rf"（[^（）]*）|\[[^\[\]]*\]|【[^【】]*】|[{CIRCLED}]")
_OPENER = re.compile(
    r"(?:(?P<so>因此|所以|因而|正因为?如此|于是|故而|故(?![事宫乡土人意障居都园]))|(?P<but>但是|然而|可是|不过|但(?!凡))|(?P<because>这是因为|因为(?![^；]*，.*(?:所以|就|才|因此|便)))"
    r"|(?P<also>此外|另外|与此同时|同时(?![代期])|而且|并且|不仅如此|除此之外)"
    r"|由此可见|可见(?!光)|总之|总而言之|事实上|实际上|其实|当然|显然|无疑|毫无疑问|众所周知|也?就是说|再说(?=，)|[一-鿿]{2,5}的是(?=，)|毋庸置疑|无可否认|不可否认|(?:具体|客观|准确|严格|通俗|简单)地[说讲]|据(?:介绍|了解|悉|报道)|报道称|这就是说|换言之|换句话说|可以说|应该说|"
    r"简言之|简而言之|综上(?:所述)?|一句话(?=，)|[比例]如说?(?=，)|应当说|相[对比](?:而言|之下)|诚然|的确|确实|那么|而(?![今后是])|不难看出|由此看来|我们知道|[我笔]者?认为|在我看来|值得注意的是|需要指出的是|"
    r"(?:首先|其次|再次|最后|第[一二三四五]|其[一二三]|另?一方面|再者|同样|相反|总的来[说看]|具体[来而][说言])(?=，))，?"
)
_LINKS = {"so": "，因此", "but": "，但", "because": "，这是因为", "also": "，而且"}
_DROPPABLE = re.compile(
    r"而且|并且?(?![不非没未])|从而|进而|这|它|其|他们?|比如|例如|如(?![果今何])|诸如|甚至|因此|所以|因而|即(?![使便])|也就是|尤其|特别是|"
    r"同时|还(?!是)|也|而(?![是非不])|使得?|可以说|可谓|以致|正如|就像"
)
_NEW_START = re.compile(r"(?:因此|所以|因而|但是?|然而|可见|同时|而且)")
_LIMITS = re.compile(
    "如果|假如|倘若|若|一旦|只要|只有|即使|当|[时后前中下期代年]，|认为|[说称想]|看来|以为|对于|^在|^从|^随着|[0-9]年|觉得|希望|例如|比如|对.*来说|而言"
)
_HEARSAY = re.compile(
    r"有人|有的人|有些人|一些人|[多少]人[认以]为|(?<![可所])以为|一种[观说看意]|据说|传说|相传|假[设如定]|设想|曾经?认为|误[认解]"
)
_REFUTES = re.compile(
    r"其实|实则|事实[上并却]|(?:然而|但是?|可是?)?，?这[种一个样]?(?:[看说想]法|观点|认识|理解)|殊不知"
)
_NARRATOR = re.compile("(?<![自忘物无小大])我(?![们国军校省市方]|[想看说以])")
_PRONOUN = re.compile(r"(?:它们?|[他她]们?)(?![人山])")
_ANAPHOR = re.compile(r"它|[他她](?!人)|这(?![里时次天位])|其(?![实次他它余一二三])")


@dataclass(frozen=True)
class Statement:
    """Something that the passage says. `sentences` are the numbers of its evidence."""

    text: str
    sentences: tuple[int, ...]
    centrality: float = 0

    def evidence(self, passage: AnalysedPassage) -> str:
        return "".join(passage.sentences[number].text for number in self.sentences)

    @cached_property
    def _runs(self) -> set[str]:
        return set(ngrams(self.text, 6))

    def overlaps(self, other: Statement) -> bool:
        """Whether the two draw on the same words of one sentence, or say much the same."""
        shared = len(self._runs & other._runs)
        return shared > (_MOST_SHARED_RUNS if set(self.sentences).isdisjoint(other.sentences) else 0)


@dataclass(frozen=True)
class _Sentence:
    number: int
    link: str | None
    """How it follows on the sentence before: a key of `_LINKS`."""
    body: str


def _bare(number: int, text: str) -> _Sentence:
    text = _ASIDE.sub("", _NUMBERING.sub("", text)).removesuffix("。")
    text = re.sub(r'"([^"]*)"|「([^「」]*)」', lambda match: f"“{match[1] or match[2]}”", text)
    text = re.sub("(认为|指出|表明|显示|发现|表示|证明|说明|是|在于)：(?!“)", r"\1，", text)
    link = None
    while opener := _OPENER.match(text):
        link, text = link or opener.lastgroup or "other", text[opener.end() :]
    for narrator in reversed(list(_NARRATOR.finditer(masked(text)))):
        text = f"{text[: narrator.start()]}“我”{text[narrator.end() :]}"
    return _Sentence(number, link, text)


def _asserted(passage: AnalysedPassage) -> Iterator[_Sentence]:
    """The sentences that the author vouches for: none from a quotation, nor from a view that is only reported."""
    texts = [sentence.text for sentence in passage.sentences]
    is_personal = len(re.findall("(?<!自)我(?![们国])", passage.plain)) > _MOST_FIRST_PERSON
    quoting, reported_until = False, -1
    for number, text in enumerate(texts):
        if number and "\n" in passage.text[passage.spans[number - 1].end : passage.spans[number].start]:
            quoting, reported_until = False, -1
        refuted = number + 1 < len(texts) and _REFUTES.match(texts[number + 1])
        reported = number <= reported_until and not (_REFUTES.match(text) or re.match("但|然而", text))
        is_prose = text.endswith("。") and not _GLUED_HEADING.search(passage.spans[number].text)
        if is_prose and not (quoting or reported or refuted or (is_personal and "我们" in text)):
            yield _bare(number, text)
        if _HEARSAY.search(text):
            reported_until = number + _HEARSAY_REACH
        if marks := re.findall("[“”]", text):
            quoting = marks[-1] == "“"


def _heads(text: str) -> Iterator[str]:
    """The first part of a sentence, whole and without the clauses that only add to it."""
    own = masked(text)
    end = re.search("[；：]|——|$", own)
    assert end
    clauses = grammar.clauses_of(text[: end.start()])
    if end[0] in ("；", ""):  # what stands before a colon is seldom complete
        yield text[: end.start()]
    for kept in range(len(clauses) - 1, 0, -1):
        last, following = clauses[kept - 1], clauses[kept]
        starts_anew = grammar.subject_of(following) and len(last) > 9 and not re.search("越|有的|有些", last)
        is_whole = not grammar.is_lead_in(last) and grammar.has_predicate(last)
        if is_whole and (_DROPPABLE.match(following) or starts_anew):
            yield "，".join(clauses[:kept])


def _condensed(text: str, passage: str) -> list[str]:
    """The statements within one sentence. A later one starts at a link, or at a subject that the passage is about."""
    own = masked(text)
    starts = [0]
    for mark in re.finditer("[，；：]", own):
        if _LIMITS.search(own, 0, mark.end()):
            break
        subject = grammar.subject_of(text[mark.end() :])
        is_topic = (
            subject and passage.count(subject) > 2 and not grammar.is_lead_in(wording(text).clause_before(mark.start()))
        )
        link = _NEW_START.match(own, mark.end())
        if link or is_topic or (mark[0] == "；" and "：" not in own):
            starts.append((link or mark).end())
    heads = (head for start in starts for head in _heads(text[start:].lstrip("，")) if head)
    return list(filter(grammar.stands_alone, dict.fromkeys(map(grammar.without_echo, heads))))


def _resolved(sentence: _Sentence, before: _Sentence) -> str | None:
    """The sentence with its opening pronoun replaced by the subject of the one before, if that has no rival."""
    pronoun, subject = _PRONOUN.match(sentence.body), grammar.subject_of(before.body)
    if not pronoun or not subject or re.search("[这那此其该它他她]", subject):
        return None
    later = grammar.clauses_of(before.body)[1:]
    if any(grammar.opens_with_subject(clause) and not _PRONOUN.match(clause) for clause in later):
        return None
    is_person = bool(re.match(re.escape(subject) + "(?:认为|指出)", before.body)) or subject[-1] in "人者家子"
    if is_person != (pronoun[0][0] != "它"):
        return None
    return subject + re.sub("^(?:还|也|又)(?=[是有能可具会])", "", sentence.body[pronoun.end() :])


def _followed_on(sentence: _Sentence, before: _Sentence, wholes: list[str]) -> Iterator[str]:
    """Two neighbouring sentences as one, joined by the link or the pronoun that ties them in the passage."""
    anaphoric = _ANAPHOR.match(sentence.body)
    if sentence.link not in _LINKS and not (anaphoric and sentence.link is None):
        return
    link = _LINKS.get(sentence.link or "", "，")
    for first in (whole for whole in wholes if before.body.endswith(whole[-6:])):
        if sentence.link and re.search("但|却|然而|因此|所以|因而|因为|而且", masked(first)):
            continue
        for second in _heads(sentence.body):
            joined = first + link + second
            if len(second) > 7 and grammar.is_closed(second) and grammar.stands_alone(joined):
                yield joined


def _side_by_side(first: str, second: str) -> str | None:
    """Two short statements in one option. A subject that they share is said once."""
    if first.partition("，")[0] == second.partition("，")[0]:
        return None
    subject = grammar.subject_of(first)
    if subject and subject == grammar.subject_of(second) and len(grammar.clauses_of(first)) == 1:
        joined = f"{first}，而且{second.removeprefix(subject)}"
    else:
        joined = f"{first}；{second}"
    is_short = len(joined) <= grammar.LONGEST and joined.count("，") <= 3
    return joined if is_short and not Statement(first, ()).overlaps(Statement(second, ())) else None


def _centrality(passage: AnalysedPassage) -> dict[int, float]:
    """TextRank, as a multiple of the mean, for the central sentences that cover the passage."""
    found = {}
    total = len(passage.sentences)
    for start in range(0, total, _RANKED_AT_ONCE):
        similarity = word_similarity([s.content for s in passage.sentences[start : start + _RANKED_AT_ONCE]])
        ranks = textrank(similarity) * len(similarity)
        share = -(-MOST_SENTENCES * len(ranks) // total)
        picks = pick_covering(ranks, similarity, share) if total > MOST_SENTENCES else range(total)
        found.update({start + number: float(ranks[number]) for number in picks})
    return found


def _pairs(passage: AnalysedPassage, singles: list[Statement]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Statements from nearby sentences on the same matter, side by side."""
    for first, second in combinations(singles, 2):
        one, other = first.sentences[-1], second.sentences[0]
        if not 0 < other - one <= _JOINED_WITHIN or passage.materials[one] != passage.materials[other]:
            continue
        topics = [
            word for word, tag in wording(second.text).tagged[:6] if len(word) > 1 and tag.startswith(("n", "vn", "l"))
        ]
        shared = any(word in first.text for word in topics) and grammar.opens_with_subject(second.text)
        if shared and (joined := _side_by_side(first.text, second.text)):
            yield joined, (*first.sentences, *second.sentences)
            if not re.search("[0-9第]", joined) and (turned := _side_by_side(second.text, first.text)):
                yield turned, (*first.sentences, *second.sentences)


def find_statements(passage: AnalysedPassage) -> list[Statement]:
    centrality = _centrality(passage)
    found: dict[str, Statement] = {}

    def add(text: str, numbers: tuple[int, ...]) -> None:
        found.setdefault(text, Statement(text, numbers, float(np.mean([centrality[n] for n in numbers]))))

    before, wholes, unused = None, list[str](), []
    for sentence in (sentence for sentence in _asserted(passage) if sentence.number in centrality):
        own = _condensed(sentence.body, passage.plain)
        for text in own:
            add(text, (sentence.number,))
        if not own and grammar.may_stand_alone(sentence.body):
            unused.append(sentence)
        if before and before.number + 1 == sentence.number:
            both = (before.number, sentence.number)
            if passage.paragraphs[before.number] == passage.paragraphs[sentence.number]:
                resolved = _resolved(sentence, before)
                for text in (*_condensed(resolved or "", passage.plain), *_followed_on(sentence, before, wholes)):
                    add(text, both)
        before, wholes = sentence, own
    for text, numbers in _pairs(passage, [statement for statement in found.values() if len(statement.sentences) == 1]):
        add(text, numbers)
    for sentence in unused:
        add(sentence.body, (sentence.number,))
    return [replace(statement, text=f"{text}。") for text, statement in found.items()]
