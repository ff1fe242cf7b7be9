"""Habits of particular editions and provinces."""

import pytest
from papers import OPTION_LINES, OPTIONS, PASSAGE, STEM

from gaokao_mc.exam import Question, Verdict
from gaokao_mc.formats import read_exam
from gaokao_mc.reports.paper import Paper
from gaokao_mc.reports.word import build_document
from gaokao_mc.text.answerable import skip_reason

INSTRUCTION = "阅读下面的文字，完成各题。\n"
CHRONICLE = "王某，河东人。成化中进士，授知县。岁饥，发廪赈民，全活甚众。迁御史，屡疏言事，帝嘉之。寻卒官。" * 9


def item(number, stem=STEM):
    options = OPTION_LINES.replace("。", number.strip("（）．") + "。")
    return f"{number}{stem}\n{options}\n"


def keys(path):
    return {question.id.removeprefix("paper-"): question.answer for question in read_exam(path)}


def test_a_bare_answer_label_gives_the_keys_of_the_sub_questions_above(write):
    paper = f"5．（9分）{INSTRUCTION}{PASSAGE}\n{item('（1）')}{item('（2）')}【解答】（1）略。\n答案：\n（1）C\n（2）B"
    assert keys(write(paper)) == {"5(1)": "C", "5(2)": "B"}


@pytest.mark.parametrize("line", ["一、1．C 2．B", "（一）（9分）1.C 2.B", "一、（6分）1．C\n2．B"])
def test_keys_on_the_line_of_a_section_number(write, line):
    assert keys(write(f"{INSTRUCTION}{PASSAGE}\n{item('1．')}{item('2．')}参考答案\n{line}")) == {"1": "C", "2": "B"}


def test_grades_decide_over_the_list_before_them(write):
    paper = f"{INSTRUCTION}{PASSAGE}\n{item('1．')}【答案】1．DBC（答D给3分，答B给2分，答C给1分）"
    assert keys(write(paper)) == {"1": "BD"}


@pytest.mark.parametrize("labels", ["A\u0412\u0421D", "ABcD", ["A·", "B·", "C·", "D·"]])
def test_mistyped_numbers_and_labels(write, labels):
    options = "\n".join(f"{(label + '．')[:2]}{text}" for label, text in zip(labels, OPTIONS, strict=True))
    (question,) = read_exam(write(f"{INSTRUCTION}E·B·怀特\n{PASSAGE}\nl2．{STEM}\n{options}"))
    assert (question.id, question.stem, question.options) == ("paper-12", STEM, tuple(OPTIONS))
    assert question.passage == f"E·B·怀特\n{PASSAGE}"


@pytest.mark.parametrize(
    "mark", ["【来源：21·世纪·教育·网】", "www-2-1-cnjy-com", "2·1·c·n·j·y", "【出处：21教育名师】"]
)
def test_scattered_watermarks(write, mark):
    assert read_exam(write(f"{INSTRUCTION}{PASSAGE}{mark}\n{item('1．')}"))[0].passage == PASSAGE


@pytest.mark.parametrize("more", ["注释：\n1.长堤：文中指堤坝。\n2.蓄水：存水。", f"（一）阅读与写作\n{PASSAGE}"])
def test_footnotes_and_subheads_stay_in_the_passage(write, more):
    (question,) = read_exam(write(f"5．（25分）{INSTRUCTION}{PASSAGE}\n{more}\n{item('（1）')}"))
    assert (question.id, question.passage, question.skipped) == ("paper-5(1)", f"{PASSAGE}\n{more}", None)


def test_a_later_material_with_its_own_instruction(write):
    paper = f"{INSTRUCTION}材料一\n{PASSAGE}\n{item('1．')}{INSTRUCTION}材料二\n{PASSAGE}\n{item('2．')}"
    assert [question.passage for question in read_exam(write(paper))] == [f"材料一\n{PASSAGE}\n材料二\n{PASSAGE}"] * 2
    excerpts = read_exam(write(paper.replace("完成各题", "完成第1题", 1)))
    assert [question.passage for question in excerpts] == [f"材料一\n{PASSAGE}", f"材料二\n{PASSAGE}"]


@pytest.mark.parametrize("printed", ["的-一项是", "的一项是。", "的一项是【 】", "的一项是\n　A　"])
def test_ends_of_stems(write, printed):
    options = OPTION_LINES.replace("．", " ")
    (question,) = read_exam(write(f"{INSTRUCTION}{PASSAGE}\n1．下列说法正确{printed}\n{options}"))
    assert (question.stem, question.options) == ("下列说法正确的一项是", tuple(OPTIONS))


def test_a_wrapped_last_option_without_a_full_stop(write):
    head, tail = "探月卫星围绕地球划出的逐渐增大的三个椭圆形状的痕迹", "分别是三条轨道"
    paper = f"{INSTRUCTION}{PASSAGE}\n1．{STEM}\nA．甲说\nB．乙说\nC．丙说\nD．{head}\n{tail}\n【答案】A"
    assert read_exam(write(paper))[0].options[3] == head + tail


def test_other_items_under_headings_that_name_no_kind(write):
    paper = f"一、（6分）\n{INSTRUCTION}{PASSAGE}\n{item('1．', '依次填入文中横线处的词语，最恰当的一组是')}"
    paper += f"二、（9分）\n{INSTRUCTION}{PASSAGE}\n{item('2．')}三、（9分）\n{INSTRUCTION}{CHRONICLE}\n{item('3．')}"
    assert [(question.skipped or "")[:4] for question in read_exam(write(paper))] == ["语言运用", "", "文言文题"]


@pytest.mark.parametrize(
    ("passage", "stem", "kind"),
    [
        (PASSAGE, "文章引用了很多文言材料，对其分析不正确的一项是", ""),
        (PASSAGE, "关于标点符号的起源，下列说法正确的一项是", ""),
        (PASSAGE, "下列在文中括号内补写的语句，最恰当的一项是", "语言运用"),
        (CHRONICLE, STEM, "文言文题"),
        (
            "江上青山日暮多，渔舟归去带烟波。" * 2 + "【注】①这是作者的晚年作品。",
            "对这首诗的赏析，正确的是",
            "古代诗歌",
        ),
    ],
)
def test_kinds_told_from_the_wording(passage, stem, kind):
    assert (skip_reason(Question("1", passage, stem, tuple(OPTIONS))) or "")[:4] == kind


def test_a_report_keeps_the_numbers_of_sub_questions(write, tmp_path):
    paper = f"{INSTRUCTION}{PASSAGE}\n{item('3．')}11．{INSTRUCTION}又，{PASSAGE}\n{item('（1）')}{item('（2）')}"
    questions = read_exam(write(paper))
    report = Paper([Verdict(question, "") for question in questions], with_answers=False)
    assert [number for section in report.sections() for number, _ in section.questions] == [3, "11(1)", "11(2)"]
    build_document(report).save(tmp_path / "paper.docx")
    assert read_exam(tmp_path / "paper.docx") == questions
