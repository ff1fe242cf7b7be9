import json

import openpyxl
import pytest
from papers import OPTION_LINES, OPTIONS, PAPER, PASSAGE, STEM

from gaokao_mc.errors import InputError, UsageError
from gaokao_mc.formats import iter_passages, read_exam

ROW = {"passage": PASSAGE, "stem": STEM, "options": list(OPTIONS), "answer": "C"}
TABLE = [
    ["2018年天津卷题库"],
    [],
    ["材料", "题干", "选项A", "选项 B", "C", "D项", "E", "正确答案", "难度"],
    [PASSAGE, STEM, *OPTIONS, "", "c", "易"],
    [],
    ["", STEM, *OPTIONS, "都不对。", "A、E", "难"],
]


def lines(*rows):
    return "".join((row if isinstance(row, str) else json.dumps(row, ensure_ascii=False)) + "\n" for row in rows)


def assert_is_the_table(questions):
    assert [(q.passage, q.stem, q.options, q.answer, q.fields) for q in questions] == [
        (PASSAGE, STEM, OPTIONS, "C", {"province": "天津", "year": 2018, "难度": "易"}),
        (PASSAGE, STEM, (*OPTIONS, "都不对。"), "AE", {"province": "天津", "year": 2018, "难度": "难"}),
    ]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "gbk"), ("\t", "utf-16")])
def test_csv(write, separator, encoding):
    text = "\r\n".join(separator.join(f'"{cell}"' for cell in row) for row in TABLE)
    assert_is_the_table(read_exam(write(text, "bank.csv", encoding)))


def test_a_broken_csv_row_lends_no_passage_to_the_next(write, read):
    row = ",".join([STEM, *OPTIONS])
    questions, problems = read(write(f"文章,题干,A,B,C,D\n甲文,{row}\n乙,文,{row}\n,{row}\n", "bank.csv"))
    assert [question.passage for question in questions] == ["甲文"]
    assert "row 3: the row has more cells" in problems[0] and "row 4: the passage is empty" in problems[1]


def test_xlsx(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["使用说明"])
    sheet = book.create_sheet("题库")
    for row in TABLE:
        sheet.append(row)
    book.save(tmp_path / "bank.xlsx")
    assert_is_the_table(read_exam(tmp_path / "bank.xlsx"))


LABELLED = [f"({label}){option}" for label, option in zip("ABCD", OPTIONS, strict=True)]
ASKED = {"question": STEM, "options": list(OPTIONS), "answer": "C"}


@pytest.mark.parametrize(
    "content",
    [
        ROW,
        [{"文章": PASSAGE, "题干": STEM, "选项": dict(zip("ABCD", OPTIONS, strict=True)), "答案": ["C"]}],
        [{"文章": PASSAGE, "题干": STEM + "（ C ）", "选项": OPTION_LINES}],
        {**ASKED, "passage": PASSAGE, "options": LABELLED, "label": "C", "answer": None, "other": {"source": "x"}},
        {"version": "1", "data": [{"context": PASSAGE, "qas": [{**ASKED, "correctness": [0, 0, 1, 0]}]}]},
        [{"title": "null", "passage": PASSAGE.split("\n"), "question": STEM, "opt": list(OPTIONS), "answer": "C"}],
        {"example": [{"year": "2019", "category": "（新课标ⅱ）", "question": PAPER, "answer": ["C"]}]},
        {"example": [{"year": "2019", "category": "（新课标ⅱ）", "question": PAPER, "answer": "【答案】1.C2.略"}]},
    ],
    ids=["row", "bank", "one cell", "AGIEval", "VGaokao", "GCRC", "Bench objective", "Bench subjective"],
)
@pytest.mark.parametrize(("indent", "name"), [(None, "bank.json"), (1, "bank.json"), (None, "bank.jsonl")])
def test_json_shapes(write, content, indent, name):
    (question,) = read_exam(write(json.dumps(content, indent=indent), name))
    assert (question.passage, question.stem, question.options, question.answer) == (PASSAGE, STEM, OPTIONS, "C")
    assert "correctness" not in question.fields


def test_options_that_begin_with_their_letter_stay_whole(write):
    options = ["A型血", "B型血", "C型血", "D型血"]
    assert list(read_exam(write(lines({**ROW, "options": options}), "a.jsonl"))[0].options) == options


@pytest.mark.parametrize(
    ("row", "cause", "kept"),
    [
        ('{"passage": "城', "broken JSON", 2),
        ("42", "expected a JSON object", 2),
        ({**ROW, "passage": " "}, "the passage is empty", 2),
        ({**ROW, "passage": "字" * 100_001}, "over the limit of 100,000", 2),
        ({**ROW, "passage": {"a": 1}}, "the passage must be text", 2),
        ({**ROW, "options": ["甲", "", "丙", "丁"]}, "option B is missing", 2),
        ({**ROW, "options": ["甲"] * 11}, "11 options", 2),
        ({"passage": PASSAGE + "。"}, "the stem and the options are missing", 2),
        ({**ROW, "answer": "F"}, "the key F is outside the options A-D", 3),
        ({**ROW, "answer": 2}, 'the key "2" is not letters', 3),
        ({**ROW, "stem": STEM + "（A）"}, "the keys disagree", 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_costs_no_other(write, read, row, cause, kept):
    path = write(lines(ROW, row, ROW), "exam.jsonl")
    questions, (problem,) = read(path)
    assert "exam.jsonl: line 2: " in problem and cause in problem
    assert len(questions) == kept
    with pytest.raises(InputError):
        read_exam(path)


@pytest.mark.parametrize(("name", "keys"), [("keys.txt", "1-2 BD"), ("keys.csv", "题号,答案\n2,D\n1,B\n")])
@pytest.mark.parametrize("exam", ["exam.jsonl", "exam.txt"])
def test_keys_from_a_second_file(write, exam, name, keys):
    paper = f"{PASSAGE}\n1．{STEM}\n{OPTION_LINES}\n2．正确的一项是\n{OPTION_LINES}"
    path = write(paper if exam.endswith("txt") else lines(*[{**ROW, "answer": None}] * 2), exam)
    assert [question.answer for question in read_exam(path, keys=write(keys, name))] == ["B", "D"]


def test_keys_must_fit_the_exam(write, read):
    assert "found no key" in read(write(PAPER), keys=write("9.A", "keys.txt"))[1][0]
    with pytest.raises(UsageError, match="one for each"):
        read_exam([write(PAPER), write(PAPER, "other.txt")], keys=write("1.A", "keys.txt"))


def test_a_folder(write, read, tmp_path):
    for name in ("a/2017年浙江卷.txt", "b/2017年浙江卷.txt", "a/~$lock.docx", ".hidden/x.txt", "photo.jpg"):
        write(PAPER, name)
    questions, problems = read([tmp_path, tmp_path / "a/2017年浙江卷.txt", tmp_path / "gone.txt"])
    assert [question.id for question in questions] == ["2017年浙江卷-1", "2017年浙江卷~2-1"]
    assert questions[0].fields == {"province": "浙江", "year": 2017}
    assert problems == [f"{tmp_path / 'gone.txt'}: no such file"]


def test_distinct_passages(write):
    found = iter_passages(write(lines(ROW, {"id": "t", "text": "Bees thrive.", "level": 2}, ROW), "exam.jsonl"))
    assert [(p.id, p.text, len(p.questions), p.fields) for p in found] == [
        ("exam-1", PASSAGE, 2, {}),
        ("t", "Bees thrive.", 0, {"level": 2}),
    ]


def test_benchmark_samples(shared_data, read):
    questions, problems = read(shared_data / "formats")
    assert not problems
    assert (len(questions), sum(bool(question.answer) for question in questions)) == (291, 284)
