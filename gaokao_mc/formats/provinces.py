"""Which paper a name stands for: its province and year."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from gaokao_mc.text.normalise import fold

_PROVINCE = re.compile(
    "北京|天津|上海|重庆|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南"
    "|陕西|甘肃|青海|台湾|内蒙古|广西|西藏|宁夏|新疆|香港|澳门"
)
_NUMERALS = {"I": "Ⅰ", "1": "Ⅰ", "一": "Ⅰ", "II": "Ⅱ", "2": "Ⅱ", "二": "Ⅱ", "III": "Ⅲ", "3": "Ⅲ", "三": "Ⅲ"}
_NATIONAL = re.compile(
    r"(?P<series>(?:全国|新高考|新?课标|大纲版?|[卷()])*)(?P<number>(?:I{1,3}|[123])(?![A-Z\d])|[一二三甲乙丙])?"
)
_NOT_A_SERIES = re.compile(r"全国(?:统一|高考|普通|高等|硕士)|\s")
_YEAR = re.compile(r"(?<![\d.])(?:19[5-9]\d|20\d\d)(?!\d)")
_SCHOOL_YEAR = re.compile(r"\d{4}\s*[-—–~～至]+\s*(\d{4})\s*学年")
_FIRST_YEAR_OF_NEW_CURRICULUM = 2023
"""新课标Ⅰ named the 全国Ⅰ paper until 2020, and has named the 新高考Ⅰ paper since this year."""


def _plain(name: str) -> str:
    return _NOT_A_SERIES.sub("", unicodedata.normalize("NFKC", fold(name)).upper())


def _national_paper(name: str, year: int | None) -> str | None:
    for match in _NATIONAL.finditer(name):
        series, number = match["series"], match["number"] or ""
        if number and number in "甲乙丙" and (series or name[match.end() : match.end() + 1] == "卷"):
            return "全国" + number
        numeral = _NUMERALS.get(number, "")
        if "新高考" in series:
            return "新高考" + numeral
        if "大纲" in series:
            return "全国(大纲)" + numeral
        if "课标" in series:
            if not numeral:
                return "全国(新课标)"
            if year is None:
                return ("全国" if "全国" in series else "新课标") + numeral
            return ("新高考" if year >= _FIRST_YEAR_OF_NEW_CURRICULUM else "全国") + numeral
        if "全国" in series and (numeral or "卷" in series or name == series):
            return "全国" + numeral
    return None


def _find_province(text: str, year: int | None) -> str | None:
    name = _plain(text)
    national, provinces = _national_paper(name, year), set(_PROVINCE.findall(name))
    if len(provinces) == 1 and (national is None or national[-1] not in "ⅠⅡⅢ甲乙丙"):
        return provinces.pop()
    return national


def find_year(text: str) -> int | None:
    """The one year that `text` names. A school year counts as the year in which it ends."""
    years = set(_YEAR.findall(_SCHOOL_YEAR.sub(r"\1 ", fold(text))))
    return int(years.pop()) if len(years) == 1 else None


@lru_cache(maxsize=1024)
def canonical_province(name: str, year: int | None = None) -> str:
    """One spelling for a paper's name: 全国Ⅰ for 全国I and 全国1卷, 北京 for 北京卷. Unknown names are kept."""
    return _find_province(name, year or find_year(name)) or name.strip()


def find_origin(*titles: str) -> dict[str, Any]:
    """The fields `province` and `year`, each from the first of `titles` that names it."""
    year = next(filter(None, map(find_year, titles)), None)
    province = next(filter(None, (_find_province(title, year) for title in titles)), None)
    return {name: value for name, value in (("province", province), ("year", year)) if value}
