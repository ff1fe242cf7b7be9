"""How likely an option is to read badly. A point of doubt is about one visible reason to think so."""

import re
from itertools import dropwhile

from gaokao_mc.generation import grammar, usage
from gaokao_mc.generation.wording import masked, wording
from gaokao_mc.text.words import STOP_WORDS

_COMMON = "某不都很更最能会要可才只已将使人大小多少新好年月日后前内外两三各每再没未较应需成出起做说看"
_AWAITS_MORE = re.compile(
    "通过|由|出于|根据|按照|借助|为了|如|一旦|当|越|有的|[而以]来|一方面|面对|^[^是有了着]*的(?:人|[^，]{2})$"
)
_SIGNS = [
    (re.compile(pattern), doubt)
    for pattern, doubt in (
        # The narrator's voice, and references to what the option does not hold.
        ("我们", 0.6),
        ("^[^，]{1,5}，[它他她这其]|[言总]之，|^具体|^代之|今年|去年|前[两三四]年", 1.4),
        (
            "^[^，]{0,6}(?:同一|同时|以后|此后|之后|起初|最初|当初|原来|本来|结果|顺便|一次|一支|一种|一个|一类|一些|有的|有些)|^[一两][^，]是",
            1,
        ),
        ("(?:^|，)(?:相应|这样|如此|于是|接着|总之|可见|当然|其中|一[为则面边])", 1),
        ("[把将对使与和以]其|这[些位个两几]|那[些么样种个]|上面|下面|所说|所言", 0.7),
        ("[它他她]|这[种一样]", 0.3),
        ("^[^，]*(?:，[^，]{0,8})?(?:则|却|又|便|更)(?![是有]?[^，]*，)", 0.3),
        ("^[^，]*，(?:则|却|又|更)", 0.7),
        # Literary and spoken turns, which seldom survive being taken out of their place.
        ("[遂乃亦皆兮乎尔故颇]|庶|之[^一间前后所中上下外内处为]|，且|而，", 0.5),
        ("好像|仿佛|似的|就像|一下|一点儿?|东西|什么|怎|谁|的话|起来|下去", 0.4),
        # Clauses that were run together or cut short.
        ("，的|[以都的是在了]、|是，|、[在但而]|，[^，]{1,2}，|[和与及的以把被]，", 1.5),
        ("，(?:但是?|而)?(?:作为|经|在|对于?|从|至|除了?|自)[^，是有了]*$", 1.5),
        ("^[^，]*(?:由于|因为|随着)[^，]*(?:，[^，]*的[^，]{2,4})*$|既有(?!.*[又也还更])|能否[^，]*，而且", 1.5),
        (
            "^(?:主要|直接|根本|客观)?(?:原因|因素|[广狭]义)|^第[一二三]|^[^，]{2,4}地[^，的]{2}[^，]*$|^[^，]{1,5}，[^，]{0,3}[就也便才]",
            1.4,
        ),
        ("(?:^|[一-鿿，])[a-z][一-鿿0-9]|[一-鿿，][A-Z][一-鿿]", 1.4),
        (
            "要想[^，]*$|^(?:很?可能|好在|如果是|理由|语出|越|眼前|正如|以上|自然[，没]|从而|进而|主要是|一[派部方]|内容|规定|经[^过济典验历学营]|至于|先来|见|近日|前不久)|的约?[0-9]+%$",
            1.4,
        ),
        ("高考资源|资源网|学科网|组卷网|来源[^于自，]*网|版权所有", 9),  # watermarks
    )
]


def _stray_characters(text: str, passage: str) -> float:
    """Characters that make no word and fit neither neighbour, as slips in typing and watermarks do."""
    words = ["。", *usage.words_of(masked(text)), "。"]
    doubt = 0.0
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if len(word) == 1 and "一" <= word <= "鿿" and word not in STOP_WORDS and word not in _COMMON:
            pairs = [pair for pair in ((before, word), (word, after)) if "".join(pair).isalpha()]
            if not before[-1].isdigit() and not any(
                usage.is_usual(pair) or passage.count("".join(pair)) > 1 for pair in pairs
            ):
                doubt += 0.1 + 0.1 * len(pairs) ** 2
    return doubt


def _ends_badly(clauses: list[str]) -> bool:
    """Whether the last clause has no verb of its own, or only prepares for another."""
    last = clauses[-1]
    tagged = [("", ""), *wording(masked(last)).tagged, ("", "")]
    has_verb = any(
        tag[0] in "vil" and tag != "vn" and "的" not in (before, after)
        for (before, _), (_, tag), (after, _) in zip(tagged, tagged[1:], tagged[2:], strict=False)
    )
    return not (has_verb or re.search("[是很较更]|有(?![机效关限])", last)) or (
        grammar.is_lead_in(last) and not re.match("以|用|为|受|与|和", last)
    )


def _lacks_subject(clauses: list[str]) -> bool:
    """Whether a verb comes straight after the time or the scene, as in 2017年前后发射返回舱."""
    main = clauses[grammar.main_clause(clauses) or 0]
    tagged = list(dropwhile(lambda pair: pair[1].startswith(("m", "t", "f", "q", "d", "eng")), wording(main).tagged))
    return not tagged or (tagged[0][1] in ("v", "p") and not re.search("[的是]|^[^，]{4,}[能会要有]", main))


def _part_doubt(text: str, passage: str) -> float:
    own, clauses = masked(text), grammar.clauses_of(text)
    cut_short = f"{text[-6:]}。" not in passage and f"{text[-6:]}；" not in passage
    starts_late = not re.search(f"(?:^|[^，：、]){re.escape(text[:6])}", passage)
    return (
        sum(doubt for sign, doubt in _SIGNS if sign.search(own))
        + _stray_characters(text, passage)
        + 0.4 * max(len(clauses) - 3, 0)
        + max(18 - len(text), 0) / 10
        + cut_short * (1.8 if _AWAITS_MORE.search(masked(clauses[-1])) else 0.3)
        + 0.3 * starts_late
        + 1.0 * _ends_badly(clauses)
        + 0.8 * _lacks_subject(clauses)
        + 1.0 * ("“我”" in text)
    )


def statement_doubt(text: str, passage: str) -> float:
    """`text` comes without its full stop. Short, whole sentences of plain prose have the least."""
    parts = [text[slice(*part.span())] for part in re.finditer("[^；]+", masked(text))]
    return sum(_part_doubt(part, passage) for part in parts) + 0.4 * (len(parts) - 1) + max(len(text) - 55, 0) / 30
