"""The wordings by which a sentence shows its part in an argument. They are matched against `Reading.plain` text."""

import re

from gaokao_mc.text.english import Language

_NUMBER = r"\d[\d.]*"
_CHINESE = {
    "aside": r"^[（【\[]?(?:[摘节]?[选编]自|摘自|摘编|原载|来源|注[：】\]]|相关链接)|^（.*）$|^材料.：?$",
    "question": r"？[！”\"]*$",
    "speech": r"^[“\"‘「]|[”\"」]$",
    "person": r"(?<![其自忘])[他她我](?![们国]|[认以]为)",
    "dependent": r"^(?:[这那其它他她此该]|例如|比如|譬如|如|像|也就是|换句话|换言之|前者|后者|另|同时|又|还)",
    "claim": (
        r"认为|表明|关键|核心|本质|实质|根本|重要|意义|在于|"
        r"所谓|是指|是一种|就是|可以说|才能|应该|应当|必须|问题是"
    ),
    "turn": r"^(?:但|然而|而|可是|不过|其实|实际上|事实上)",
    "enumeration": r"^(?:首先|其次|再次|再者|最后|第[一二三四五六]|[一二三四五六][是、]|其[一二三四五]|另?一方面)",
    "time": r"^[^，]{0,10}?(?:\d{4}年|世纪|年代|时期|[汉唐宋元明清][代朝初末]|后来|如今|近代|民国|第二天|[年天]后)",
    "example": (
        r"例如|比如|譬如|诸如|[又再]如|为例|举例|举个|例子|先例|(?:^|，)就?(?:以|"
        r"拿).{1,20}而[言论]|拿.{1,20}来说|(?:^|[，；（])[如像](?![果今此何下同若])"
    ),
    "contrast": (
        r"相反|反之|不同的是|而不是|区别|相[比较]|对比|反观|反差|不同于|"
        r"不如|[与和跟][^，。]{1,25}(?:不同|区别|不一样)|前者.+后者|"
        r"(?:^|[，；])(?:而|但|然而)[^，。是且]{1,20}(?:则(?<![原法规准]则)|却)|[，；]而[^，。是且不]{1,12}[是就只]"
    ),
    "quotation": (
        r"(?:说|曰|云|道|言|指出|认为|称|记载|主张|提出|表示|所谓|写|强调|"
        r"诗|话|》)[^“\"。]{0,6}?[：，]?[“\"「][^”\"」]{8,}|"
        r"：[“\"「]|[“\"「][^”\"」]{4,}，[^”\"」]{4,}[”\"」]"
    ),
    "figures": (
        rf"{_NUMBER}[多余]?(?:%|万|亿|倍|吨|公里|千米|[厘毫纳]?米|公斤|"
        r"千克|克|摄氏度|℃|度|元|美元|[千兆]瓦|人|名|次|种|个|件|处|天|小时)|"
        r"百分之|[两二三四五六七八九十]分之[一二三]"
    ),
    "analogy": r"好比|犹如|如同|宛如|仿佛|好似|就像|好像|像[^，。]{1,15}(?:一样|似的|一般)",
    "purpose": (
        r"为了|旨在|目的|意在|以便|以期|为的是|目标[是在]|(?:^|"
        r"，)为[^，。]{0,2}(?:解决|避免|防止|实现|保护|摆脱|完成)"
    ),
    "reason": r"因为|由于|原因|之所以|缘于|源于|得益于|究其|取决于|缘故|理由",
    "result": r"因此|所以|因而|从而|导致|于是|使得|造成|决定了",
    "follows": r"^(?:因此|所以|因而|于是|正因[为如]此)",
    "summary": (
        r"总之|综上|总而言之|总的[来看说]|可见|由此|看来|看起来|可以说|"
        r"可以看[到出]|应当说|归根[到结]底|这说明|这表明|结论|明白了|懂得了"
    ),
    "opinion": r"我(?:个人)?(?:认为|以为|觉得|想|相信|主张|希望|[很最]?不?赞[成同])|笔者|在我看来|依我",
    "judgement": (
        r"应该|应当|理应|必须|务必|值得|我们要|就要|需要|不妨|不应|只有.+才|无疑|必将|定能|不可或缺|不可忽视|"
        r"遗憾|可贵|难道|岂|[重深][要大远刻]的?(?:意义|影响|作用|地位)"
    ),
}
_ENGLISH = {
    "aside": r"^\(?(?:adapted|abridged|taken) from|^source:|^\(.*\)$",
    "question": r"\?[\"']?$",
    "speech": r"^[\"']|[\"']$",
    "person": r"\b(?:he|she|his|her|him|i|my)\b",
    "dependent": (
        r"^(?:this|that|these|those|it|its|they|their|he|she|"
        r"his|her|such|for (?:example|instance)|also|and)\b"
    ),
    "claim": (
        r"\b(?:argues?|shows?|suggests?|key|essential|important|central|"
        r"means|should|must|in fact|the (?:truth|point|problem))\b"
    ),
    "turn": r"^(?:but|yet|however|in fact|actually)\b",
    "enumeration": r"^(?:(?:first|second|third|fourth)(?:ly)?|finally|lastly|next|another|on the (?:one|other) hand)\b",
    "time": (
        r"^(?:(?:in|by|since|during) [^,]{0,20}(?:\d{4}|century)|"
        r"later|today|the next (?:day|year|morning)|\w+ years later)\b"
    ),
    "example": r"\b(?:for (?:example|instance)|such as|e\.g|an example|a case in point|to illustrate)\b",
    "contrast": (
        r"\b(?:(?:in|by) contrast|unlike|whereas|on the (?:other hand|"
        r"contrary)|compared (?:to|with)|rather than|conversely)\b|, while\b"
    ),
    "quotation": (
        r"\b(?:sa(?:id|ys)|wr[io]tes?|told|argue[sd]|puts? it|according to)\b.{0,60}\"[^\"]{15,}|"
        r"[^\"]{15}\" .{0,40}\b(?:sa(?:id|ys)|wr[io]tes?|told|adds|added)\b"
    ),
    "figures": (
        rf"{_NUMBER} ?(?:%|(?:per ?cent|[mb]illion|thousand|times|k[mg]|miles|"
        rf"metres|meters|ton(?:ne)?s|degrees|people)\b)|[$£€]\d|\d,\d{{3}}"
    ),
    "analogy": r"\b(?:(?<!would )(?<!'d )like an? |as if|as though|just as|akin to)",
    "purpose": (
        r"\b(?:in order to|so that|so as to|aims? to|(?:aim|"
        r"purpose|goal) (?:of|is|was)|(?:intended|designed) to)\b"
    ),
    "reason": r"\b(?:because|due to|owing to|thanks to|reasons?|caused by|stems? from)\b|(?:^|, )since (?!\d|then)",
    "result": (
        r"\b(?:therefore|thus|hence|as a result|consequently|"
        r"(?:leads?|led) to|that is why|this is why)\b|(?:^|, )so\b"
    ),
    "follows": r"^(?:therefore|thus|hence|so|as a result|consequently|th(?:at|is) is why)\b",
    "summary": (
        r"\b(?:in (?:conclusion|short|sum|summary|the end)|to (?:sum up|"
        r"conclude)|all in all|overall|ultimately|clearly|the lesson)\b"
    ),
    "opinion": r"\b(?:i (?:think|believe|argue|doubt|hope|agree|disagree)|in my (?:view|opinion))\b",
    "judgement": (
        r"\b(?:should|must|ought to|needs? to|worth|deserves?|"
        r"(?:un)?fortunately|sadly|no doubt|it is time|vital|crucial)\b"
    ),
}
_CUES = {
    language: {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
    for language, patterns in (("zh", _CHINESE), ("en", _ENGLISH))
}
NAMES = list(_CHINESE)


def find_cues(sentence: str, language: Language) -> list[bool]:
    """Whether the sentence has each of `NAMES`."""
    return [bool(_CUES[language][name].search(sentence)) for name in NAMES]
