import json
import subprocess
import sys

import pytest
from papers import OPTION_LINES, PAPER

from gaokao_mc.formats import read_exam

WHOLE = f"2020年北京卷语文\n{PAPER}二、语言文字运用\n3．下列各句，没有语病的一句是\n{OPTION_LINES}\nE．=1+1\n"
WHOLE += "参考答案\n1．C 3．A"


def convert(*arguments, given=b""):
    command = [sys.executable, "-c", "from gaokao_mc.cli import main; main()", "convert", *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "xlsx"])
def test_what_is_written_reads_back_the_same(write, tmp_path, form):
    paper, output = write(WHOLE), tmp_path / f"out.{form}"
    status, _, notices = convert(paper, "-o", output)
    assert status == 0
    assert "skipped paper-3: 语言文字运用" in notices and "reading questions: 1, with a key: 1, skipped: 1" in notices
    assert read_exam(output) == read_exam(paper)


def test_standard_input_and_a_bad_file(tmp_path):
    status, out, notices = convert(tmp_path / "gone.docx", "-", given=PAPER.encode("gbk"))
    assert (status, json.loads(out)["id"]) == (1, "stdin-1")
    assert "gone.docx: no such file" in notices


def test_nothing_is_overwritten_in_vain(write, tmp_path):
    earlier = write("earlier", "out.jsonl")
    assert convert(earlier, "-o", earlier)[0] == 2
    assert convert(tmp_path / "gone.docx", "-o", earlier)[0] == 1
    assert earlier.read_text() == "earlier"
