"""The names that people give to the columns of a question bank."""

import re
import unicodedata
from functools import lru_cache

from gaokao_mc.text.normalise import fold

_NAMES = {
    "id": "id qid questionid 编号 题号 序号 题目编号 试题编号 题目id",
    "passage": "passage context article material text content 文章 材料 原文 文本 阅读材料 阅读文本"
    " 文章内容 材料内容 选文 短文 正文 语篇 文段 文章材料 材料文章",
    "stem": "stem question 题干 题目 问题 试题 题目内容 题干内容 设问",
    "options": "options choices opt 选项 备选项",
    "answer": "answer answers key label answerkey correctanswer 答案 正确答案 参考答案 标准答案 正确选项",
    "province": "province 省份 省 地区 省市 卷别",
    "year": "year 年份 年 年度",
    "skipped": "skipped",
    "questions": "questions qas 小题 题目列表 问题列表",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}
_OPTION = re.compile(r"(?:选项|option|opt|choice)?([a-z])(?:选?项)?|(?:选项|option|opt|choice)([1-9])")

Roles = dict[str, str]
"""From a role, such as "stem" or the option letter "A", to the name of the column that has it."""


def _plain(name: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", fold(name)).lower())


@lru_cache(maxsize=256)
def find_roles(names: tuple[str, ...]) -> Roles:
    """Where two columns could have a role, the more usual name has it, and the other stays a plain field."""
    roles: Roles = {}
    letters: Roles = {}
    for name in sorted(names, key=lambda name: (name not in _NAMES, _RANKS.get(_plain(name), 0))):
        if role := _ROLES.get(_plain(name)):
            roles.setdefault(role, name)
        elif option := _OPTION.fullmatch(_plain(name)):
            letters.setdefault(option[1].upper() if option[1] else chr(64 + int(option[2])), name)
    if "options" not in roles and len(letters.keys() & set("ABCD")) > 1:
        roles |= {letter: name for letter, name in letters.items() if letter <= "D" or chr(ord(letter) - 1) in letters}
    return roles
