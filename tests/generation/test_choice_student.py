import json
from statistics import mean

import openpyxl
import pytest

from benchmarks.generation_student import estimation_error
from gaokao_mc.errors import InputError
from gaokao_mc.formats.student_records import Answered, read_history
from gaokao_mc.generation.student import Student

HISTORY = [Answered(True, "easy", ("cause",)), Answered(False, "hard", ("role", "scope")), Answered(False)]
TABLE = [
    ["难度", "错误类型", "对错"],
    ["易", "因果不当", "√"],
    ["难", "张冠李戴、以偏概全", "×"],
    ["", "", "错"],
    ["中", "", ""],
]


def read(path):
    problems = []
    return read_history(path, problems.append), [str(problem) for problem in problems]


@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("gbk", ";"), ("utf-16", "\t")])
def test_a_table_as_spreadsheets_save_it(tmp_path, encoding, separator):
    path = tmp_path / "student.csv"
    path.write_bytes("\r\n".join(map(separator.join, TABLE)).encode(encoding))
    assert read(path) == (HISTORY, [])


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in TABLE:
        workbook.active.append(row)
    workbook.save(tmp_path / "student.xlsx")
    assert read(tmp_path / "student.xlsx") == (HISTORY, [])


def test_a_bad_row_is_named_and_the_rest_is_kept(tmp_path):
    rows = [
        {"difficulty": "easy", "error_type": "cause", "answer": "B", "chosen": "b"},
        {"difficulty": "hard", "error_type": ["scope", "role"], "correct": False},
        {"difficulty": "brutal", "correct": True},
        {"correct": 0},
    ]
    path = tmp_path / "student.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    history, (problem,) = read(path)
    assert history == HISTORY
    assert "line 3" in problem and "brutal" in problem


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), ("", "empty"), ("a,b\n1,2\n", "no answers")])
def test_a_file_without_answers_is_refused(tmp_path, content, cause):
    path = tmp_path / "student.csv"
    if content is not None:
        path.write_text(content)
    with pytest.raises(InputError, match=cause):
        read(path)


def test_a_weakness_is_found():
    student = Student([Answered(kind != "cause", "medium", (kind,)) for kind in ("cause", "role", "scope") * 15])
    assert student.chance("medium", ("cause",)) < 0.55 < 0.85 < student.chance("medium", ("role",))
    assert student.chance("easy") > student.chance("medium") > student.chance("hard") > 0.25


def test_estimates_of_simulated_students_improve_with_their_history():
    few, many = (mean(estimation_error(seed, length) for seed in range(15)) for length in (5, 200))
    assert many < min(0.08, few)
