"""The people, works and terms of a passage that can be mistaken for one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from gaokao_mc.dimensions.word2vec import WordVectors
from gaokao_mc.generation import lexicon
from gaokao_mc.text.passage import AnalysedPassage

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范"
    "廖贾夏韦傅邹孟熊秦邱薛闫段雷侯陶贺顾毛郝龚邵钱严戴莫孔汤鲁柳屈欧司白费闻宗季茅"
)
_ACTS_AS_PERSON = r"(?:先生|教授|院士|博士|曾|则|也)?(?:说|认为|指出|提出|表示|写道|主张|强调|的《|在《)|先生|教授|院士"
_CONTRASTED = (
    r"{0}[和与、或]{1}|{1}[和与、或]{0}|{0}[^。]{{0,60}}[，；](?:而{1}|{1}则)|{1}[^。]{{0,60}}[，；](?:而{0}|{0}则)"
)
_MOST_OF_A_KIND = 12
_LEAST_LIKENESS = 0.31
_vectors = cache(WordVectors.shipped)


def _people(passage: AnalysedPassage) -> Iterator[list[list[str]]]:
    names = Counter(
        word
        for sentence in passage.sentences
        for word, tag in sentence.tagged
        if tag.startswith("nr") and len(word) > 1
    )
    people = [
        name
        for name, _ in names.most_common(5 * _MOST_OF_A_KIND)
        if re.search(f"{re.escape(name)}(?:{_ACTS_AS_PERSON})", passage.plain)
    ]
    yield [[name] for name in people if name[0] in _SURNAMES and len(name) < 4]
    yield [[name] for name in people if name[0] not in _SURNAMES and len(name) > 2]


def _terms(passage: AnalysedPassage) -> Iterator[list[list[str]]]:
    """Pairs such as 网络文学 and 传统文学: the same head, used repeatedly, and set against each other somewhere."""
    counts: Counter[str] = Counter()
    for sentence in passage.sentences:
        tagged = [(word, tag) for word, tag in sentence.tagged]
        for size in (1, 2, 3):
            for start in range(len(tagged) - size + 1):
                words, tags = zip(*tagged[start : start + size], strict=True)
                if tags[-1].startswith(("n", "vn", "l")) and all(tag[0] in "nvabtlsjfhk" for tag in tags):
                    counts["".join(words)] += 1
    by_head = defaultdict(list)
    for term, count in counts.most_common():
        if count > 1 and 3 <= len(term) <= 7:
            by_head[term[-1] if len(term) == 3 else term[-2:]].append(term)
    for terms in by_head.values():
        for one, other in permutations(terms[:_MOST_OF_A_KIND], 2):
            if one < other and re.search(_CONTRASTED.format(re.escape(one), re.escape(other)), passage.plain):
                yield [[one], [other]]


def _siblings(passage: AnalysedPassage) -> Iterator[list[list[str]]]:
    """Like nouns that the passage lists side by side, as in 小说与散文, and also discusses singly."""
    for sentence in passage.sentences:
        tagged = [("", "x"), *sentence.tagged, ("", "x")]
        for before, one, link, other, after in zip(*(tagged[start:] for start in range(5)), strict=False):
            is_pair = link[0] in ("和", "与", "、", "或") and one[1] == other[1] and one[1].startswith(("n", "vn"))
            is_bare = not before[1].startswith(("n", "vn")) and not after[1].startswith(("n", "vn"))
            is_distinct = min(len(one[0]), len(other[0])) > 1 and one[0][0] != other[0][0]
            if not (is_pair and is_bare and is_distinct) or min(map(passage.plain.count, (one[0], other[0]))) < 2:
                continue
            if _vectors().compare([one[0]], [other[0]]).item() > _LEAST_LIKENESS:
                yield [[one[0]], [other[0]]]


def find_rivals(passage: AnalysedPassage) -> dict[str, list[list[str]]]:
    """For each name, the spellings of each of its rivals. The passage's own spelling comes first."""
    titles = [[title] for title, _ in Counter(re.findall("《[^《》]{2,12}》", passage.plain)).most_common()]
    titles = [title for title in titles if not re.search("(?:[报刊]|杂志)》", title[0])]  # a periodical is no work
    words = {word for sentence in passage.sentences for word in sentence.words}
    listed = [[[spelling for spelling in name if spelling in words] for name in kind] for kind in lexicon.rival_names()]
    rivals = defaultdict[str, list[list[str]]](list)
    for kind in (titles, *listed, *_people(passage), *_terms(passage), *_siblings(passage)):
        for one, other in permutations([name for name in kind if name][:_MOST_OF_A_KIND], 2):
            if one[0].strip("《》") not in other[0] and other[0].strip("《》") not in one[0]:
                for spelling in one:
                    rivals[spelling] += [other] * (other not in rivals[spelling])
    return dict(rivals)
