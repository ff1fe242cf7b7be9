"""Whether a run of clauses is a statement that can stand alone. When in doubt, it cannot."""

import re
from itertools import groupby, pairwise

from gaokao_mc.generation.wording import QUOTED, masked, wording

SHORTEST, LONGEST = 11, 92

_SMALL_WORDS = "某的了是在和与也都就不而把被对从有"
_ALLOWED = re.compile(r"[\u4e00-\u9fffA-Za-z0-9，、；“”‘’《》·%℃.+/～~-]+")
_STRAY = re.compile(
    r"(?<![0-9])\.|\.(?![0-9])|[，、；]{2}|[，、；]$|--|[一-鿿][a-z][一-鿿]|^[0-9]+[、.]|([的了是在和])\1|"
    r"高考资源|资源网|学科网|组卷网|来源[^于自，]*网|版权所有"  # watermarks
)
_SPOKEN = re.compile(
    r"(?<![自忘物无小大])我(?![国们])|我们(?:的研究|发现|认为|[先再]?来|可以?[看发想]|不妨|看到|已经|这|今天|[所在]?[说讲谈])|[你您咱]|笔者|本[文书报刊]|记者|[吗呢吧啊呀嘛啦哦](?:，|$)|[如见下上]图|[图表][0-9一二]|"
    r"为什么|为何|何谈|不知[道还]?有?多少|，如何|怎[么样能]|难道|何[以尝必]|岂|试[想问]|请|摘[编自]|[选节]自|材料[一二三四]|如下|[以如][上下][几所的两三]|"
    r"[上前下]述|[上前下]文|[上前下]面[所的提说]|所说的$|什么的|云云|罢了|[曰矣焉哉]"
)
_POINTING = re.compile(
    r"[这那它他她]|(?<![因如彼从])此|如此|(?<![尤极与有以因将使于和及为])其(?!实|他|它)|(?<![应活])该|[前后两二三]者|"
    r"当时|当年|同年|次年|同期|届时|后来|随后|然后|另[一外]|同样|类似的|相同的道理|同理|相反|反之|[两二三四]人|双方|其[他它余]|"
    r"第[二三四五][，个种类点是]|[一二三四]是|一个是|一方面|首先|其次|再次|最后，|以上(?=[的几两三])"
)
_POINTS_FAR = re.compile(
    "此[时后前]|[前后]者|当时|同年|另一|第[二三][，个种]|[二三]是|一方面|首先|其次|该|[这那][两三几里次时位]"
)
_CARRIES_ON = re.compile(
    r"(?<![否原规法准细])则|(?<![归偿])还(?![原是])|[也又却亦]|倒是|竟然|更是|于是|因此|所以|因而|才是|而且"
)
_PAIRS = [
    (re.compile(first), re.compile(second))
    for first, second in (
        ("虽然|尽管|虽说|固然|虽", "但|却|仍|可是|然而|还是|也|依然"),
        ("不仅|不但|不只|不光|不单", "而且|还|也|更|而是|又|甚至|同时"),
        ("如果|假如|倘若|一旦|只要|假使|要是|既然", "就|那么|则|便|将|(?<![社机学体])会|也|都"),
        ("即使|即便|哪怕|纵然", "也|仍|都|还"),
        ("无论|不论|不管", "都|也|总|均"),
        ("只有(?![0-9一二两几少])|唯有", "才"),
        ("之所以", "因|由于|在于"),
        ("与其", "不如|毋宁"),
        ("既(?![然有定])", "又|也|还|更"),
        ("除了", "还|也|都|外，"),
    )
]
_LEADS_IN = re.compile(
    r"(?:在|从|自从?|当(?![代今前下然地])|随着|伴随|对于?|关于|至于|由于|因为?|为了?|通过|经过|根?据|按照?|依据|作为|以(?![前往后])|"
    r"与|和(?![谐平])|同(?![时样])|相[比对较]|除|面对|基于|针对|到了?|直到|早在|如果|假如|倘若|若|虽然?|尽管|即使|即便|无论|不论|不管|只要|只有|"
    r"一旦|既然|正如|就(?!业)|像|比起|凭借|借助|受|由|用|要想?)"
)
_SETS_SCENE = re.compile(r"(?:[时中后前来上下里内初末间际年月日代期纪天今]|而言|来[说看讲]|看来|开始|之所以.*|的话)$")
_REPORTS = re.compile(
    r"(?:认为|指出|表明|显示|发现|表示|强调|提出|证明|证实|说明|介绍|(?<![小学传之解])说|[家者人道告]称|是|写道|在于|看到|知道|意味着|记载)$"
)
_INNER_SCENE = re.compile("在[^的]{2,10}?(?:中|上|里|时期|方面)(?=[^的]{2}.{5})")
_SUBJECT = re.compile(
    r"([^，、；]{2,12}?)(?:不仅|不但|并不|不是|就是|则|是|具有|有着|作为|认为|指出|可以|能够|已经|往往|通常|属于|拥有|包括|强调|注重|讲究|"
    r"主张|追求|提出|始终|必须|应该|应当|需要|一直|逐渐|成为|体现|反映|表现出|(?:主要|能|会|要|把|将|以|在|对|与|从)(?=[^的，]{3}))"
)
_NEEDS_NO_SUBJECT = re.compile(
    "在[^，]{2,12}，(?:有|存在|出现了)|只有[^，]{4,}，才|要想?[^，]{4,}，就?(?:必须|需要|要)"
)
_PREDICATE_TAGS = ("v", "a", "i", "l", "z")
_NO_SUBJECT = re.compile(
    r"(?:追求|强调|体现|表现|注重|讲究|反映|使用|采用|关注|需要|重要)的(?:是|并|不是|则|就)|是|有(?![的些人关机效学研专限])|没有|不(?![同少])|要|应(?!用)|能(?![源量力])|可|会|使(?!用)|让|把|将|被|给|如|比如|例如|即|就|"
    r"都|才|再|还|也|又|更|并|而|且|或|却|但|则|便|只|已|正是|甚至|尤其|特别|包括|其|必[须定然]|一[个种](?:是|称|叫)|需要|成为|说|看|像|谁|最(?![早初终近])|一[是来则]"
)


def clauses_of(text: str) -> list[str]:
    """The text divided at the commas outside quotations."""
    cuts = [-1, *(match.start() for match in re.finditer("，", masked(text))), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)]


def _without_scene(clause: str) -> str:
    """The rest of a clause such as 在竞选中候选人……, whose scene has no comma after it."""
    scene = _INNER_SCENE.match(masked(clause))
    if scene and wording(clause).is_whole(0, scene.end()) and wording(clause).starting[scene.end()][1].startswith("n"):
        return clause[scene.end() :] if has_predicate(clause[scene.end() :]) else clause
    return clause


def is_lead_in(clause: str) -> bool:
    """Whether a clause only prepares for another: a time, a condition, a source."""
    own = masked(_without_scene(clause))
    short_scene = _SETS_SCENE.search(own) and (len(own) < 12 or not re.search("[是了有]", own))
    return bool(_REPORTS.search(own) or short_scene or _LEADS_IN.match(own))


def has_predicate(clause: str) -> bool:
    return any(tag.startswith(_PREDICATE_TAGS) and tag != "vn" for _, tag in wording(clause).tagged[1:]) or bool(
        re.search(".[是有]", masked(clause))
    )


def opens_with_subject(clause: str) -> bool:
    clause = _without_scene(clause)
    if not clause or _NO_SUBJECT.match(clause) or _LEADS_IN.match(clause):
        return False
    tagged = wording(clause).tagged
    tag = tagged[0][1]
    if tag.startswith("t") and len(tagged) > 1:
        return tagged[1][1].startswith(("n", "uj", "r"))
    if tag.startswith(("v", "d")) and tag != "vn":
        is_defined = re.match("[^了着]{2,14}?(?<![不而还也都])是.{4}", masked(clause)) and tag.startswith("v")
        return len(tagged) > 1 and len(tagged[0][0]) > 1 and (tagged[1][0] in ("是", "的") or bool(is_defined))
    return not tag.startswith(("c", "p", "u", "f"))


def main_clause(clauses: list[str]) -> int | None:
    return next((number for number, clause in enumerate(clauses) if not is_lead_in(clause)), None)


def _is_choppy(text: str) -> bool:
    """Many one-character words in a row mark classical Chinese, or a slip in the typing."""
    singles = (len(word) == 1 and word.isalpha() and word not in _SMALL_WORDS for word in wording(text).words)
    return any(single and len(list(run)) >= 4 for single, run in groupby(singles))


def is_clean(text: str) -> bool:
    """Written prose with its marks in pairs, in the author's impersonal voice."""
    own = masked(text)
    unpaired = re.search("[“”‘’《》]", QUOTED.sub("", text))
    mostly_quoted = own.count("某") > 0.45 * len(text) or re.search("[。！？]", text)
    if unpaired or mostly_quoted or not _ALLOWED.fullmatch(own):
        return False
    return not (_STRAY.search(own) or _SPOKEN.search(own) or _is_choppy(own))


def is_closed(text: str) -> bool:
    """Every 虽然 has its 但是, and the last clause leaves nothing hanging."""
    own = masked(text)
    for first, second in _PAIRS:
        if (opened := first.search(own)) and not second.search(own, opened.end()):
            return False
    return not _REPORTS.search(own) and not re.match("(?:由于|因为|如果|随着|当|为了)", clauses_of(own)[-1])


def _refers_outside(clauses: list[str], main: int) -> bool:
    """A pronoun or 也 is safe only after a whole clause of the statement has given it something to point to."""
    opening = masked("，".join(clauses[: main + 1]))
    rest = masked("，".join(clauses[main + 1 :]))
    conjoined = any(first.search(opening) for first, _ in _PAIRS)
    if _POINTING.search(opening) or (_CARRIES_ON.search(opening) and not conjoined):
        return True
    has_person = any(tag.startswith("nr") or word[-1] in "人者家们民生" for word, tag in wording(clauses[main]).tagged)
    return bool(_POINTS_FAR.search(rest) or (re.search("(?<!其)[他她]", rest) and not has_person))


def without_echo(text: str) -> str:
    """Drop the 也, 还, 又, 则 or 却 after the subject: it answers a sentence that the statement will not have."""
    clauses = clauses_of(text)
    main = main_clause(clauses)
    if main is None or re.search("[连再既虽尽即无不没如只越]|一[点个方]", "，".join(clauses[: main + 1])[:24]):
        return text
    words = wording(clauses[main])
    echo = re.search("(?<=..)[也还又则却亦](?![就才都好许]|.$)", words.own)
    if not echo or not words.ending.get(echo.start(), ("", "v"))[1].startswith(("n", "vn", "x", "l")):
        return text
    subject, rest = words.text[: echo.start()], words.text[echo.end() :]
    is_word = words.is_whole(*echo.span()) or (echo[0] != "还" and re.match("是|有|可以|能|会", rest))
    if not is_word or any(tag == "v" and len(word) == 1 for word, tag in wording(subject).tagged):
        return text
    return "，".join([*clauses[:main], subject + rest, *clauses[main + 1 :]])


def stands_alone(text: str) -> bool:
    """`text` comes without its full stop."""
    if not SHORTEST <= len(text) <= LONGEST or not is_clean(text):
        return False
    clauses = clauses_of(text)
    main = main_clause(clauses)
    runs_on = any(len(clause) > 44 or (len(clause) > 24 and masked(clause).count("是") > 1) for clause in clauses)
    if main is None or runs_on or min(map(len, clauses)) < 2 or len(clauses) > 6:
        return False
    if not opens_with_subject(clauses[main]) and not (main and _NEEDS_NO_SUBJECT.match(masked(text))):
        return False
    if not any(map(has_predicate, clauses[main:])) or (_NO_SUBJECT.match(text) and not _LEADS_IN.match(text)):
        return False
    return is_closed(text) and not _refers_outside(clauses, main)


def may_stand_alone(text: str) -> bool:
    """A weaker test, for a whole sentence: its author completed it, so it need only be clean and point nowhere else."""
    if not SHORTEST <= len(text) <= LONGEST or not is_clean(text) or not is_closed(text):
        return False
    clauses = clauses_of(text)
    main = main_clause(clauses)
    return main is not None and not _NO_SUBJECT.match(text) and not _refers_outside(clauses, main)


def subject_of(text: str) -> str | None:
    """The short noun phrase that opens a statement, where the word after it leaves no doubt about its end."""
    end = _SUBJECT.match(masked(text))
    if not end or not opens_with_subject(text) or not wording(text).is_whole(0, end.end(1)):
        return None
    subject = text[: end.end(1)]
    tags = [tag for _, tag in wording(masked(subject)).tagged]
    is_nominal = all(tag.startswith(("n", "vn", "a", "b", "x", "uj", "t", "j", "eng", "r", "l")) for tag in tags)
    if subject.endswith(("基本", "根本", "实际", "自然")) and len(subject) > 3:
        return None
    return subject if is_nominal and tags[-1].startswith(("n", "vn", "x", "l")) else None
