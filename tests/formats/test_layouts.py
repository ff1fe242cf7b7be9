import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from papers import CHOICES, OPTION_LINES, OPTIONS, PAPER, PASSAGE, STEM, Layout, write_paper

from gaokao_mc.exam import Question
from gaokao_mc.formats import iter_passages, read_exam

CLAUSES = ["河水在春天涨得最快", "A型血的人并不少见", "水果里富含维生素C", "产量增加了3.5倍", "他在2019年回到故乡"]
CLAUSES += ["老人说“路还长”", "DNA的结构已经查明", "这个答案并不可靠", "写作需要长久的阅读", "B超的图像十分清楚"]
STEMS = [STEM, "根据材料内容，下列关于这项研究的方法、过程与结论的说法，正确的一项是", "作者写这篇文章的目的是"]
sentences = st.lists(st.sampled_from(CLAUSES), min_size=2, max_size=5).map(lambda clauses: "，".join(clauses) + "。")
paragraphs = st.lists(sentences, min_size=2, max_size=5).map("".join)


@st.composite
def exams(draw):
    groups = []
    for _ in range(draw(st.integers(1, 3))):
        passage, group = "\n".join(draw(st.lists(paragraphs, min_size=2, max_size=4))), []
        for _ in range(draw(st.integers(1, 3))):
            options = draw(st.lists(sentences, min_size=4, max_size=5, unique=True))
            options[0] = f"第{len(groups)}篇第{len(group)}处说，{options[0]}"
            key = draw(st.sets(st.sampled_from("ABCDE"[: len(options)]), min_size=1, max_size=len(options) - 3))
            group.append(Question("", passage, draw(st.sampled_from(STEMS)), tuple(options), "".join(sorted(key))))
        groups.append(group)
    return groups


@settings(max_examples=150, phases=[Phase.generate])
@given(exams(), st.builds(Layout, **{name: st.sampled_from(values) for name, values in CHOICES.items()}))
def test_a_generated_exam_reads_back_the_same(tmp_path_factory, groups, layout):
    path = tmp_path_factory.getbasetemp() / "generated.txt"
    path.write_text(write_paper(groups, layout), encoding="utf-8")
    found = read_exam(path)
    # Where a wrapped line ends with its sentence, a short text may not show whether the paragraph ends too.
    unsure = "\n" if layout.wrap else ""
    assert [(q.passage.replace(unsure, ""), q.stem, q.options, q.answer, q.skipped) for q in found] == [
        (q.passage.replace(unsure, ""), q.stem, q.options, None if layout.keys == "none" else q.answer, None)
        for g in groups
        for q in g
    ]
    assert all(question.fields == {"province": "北京", "year": 2019} for question in found)


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from(
            [
                *PAPER.split("\n"),
                *["A.", "B", "E．", "1.", "（1）", "【答案】", "1-3", "参考答案", "材料二", "一、写作", "题号", "\t"],
            ]
        )
    ),
    st.randoms(),
)
def test_scrambled_papers_give_questions_or_messages(tmp_path_factory, pieces, random):
    path = tmp_path_factory.getbasetemp() / "scrambled.txt"
    path.write_text("".join(piece + random.choice(["\n", "\n", " ", ""]) for piece in pieces), encoding="utf-8")
    problems = []
    questions = read_exam(path, on_problem=problems.append)
    assert questions or problems
    assert all(question.skipped or (question.passage and all(question.options)) for question in questions)


def item(number, stem=STEM):
    return f"{number}．{stem}\n{OPTION_LINES.replace('。', f'（{number}）。')}\n"


@pytest.mark.parametrize(
    "paper",
    [
        PAPER.replace("\nA．", "A．").replace("\nB．", " B．").replace("\nC．", " C．").replace("\nD．", " D．"),
        PAPER.replace("A．", "A").replace("B．", "B").replace("C．", "C").replace("D．", "D"),
        PAPER.replace("A．", "A ").replace("B．", "B.\n"),
        PAPER.replace("一项", "-项").replace("文", "⽂").replace("长", "⻓"),
        PAPER.replace("蜜蜂", "蜜 蜂").replace("有助于", "有助\n于").replace("喷药。", "喷药。[来源:学科网ZXXK]"),
        PAPER.replace("\nC．", "\n第1页（共8页）\nC．").replace("过冬。\n", "过冬。学科&网\n"),
        PAPER.replace("题。\n", "题。").replace("1．", "").replace("（3分）", "（   ）"),
        "2021年语文试卷\n注意事项：\n1．答题前，请填写姓名。\n" + PAPER.partition("\n")[2],
        PAPER.replace("\n1．", "\n二、选择题（每题3分）\n1．"),
        PAPER.replace("\n", "\n\n"),
    ],
)
def test_untidy_papers_read_like_the_clean_one(write, paper):
    (question,) = read_exam(write(paper))
    assert (question.id, question.passage, question.stem, question.options) == ("paper-1", PASSAGE, STEM, OPTIONS)


def test_a_traditional_paper_keeps_its_characters(write):
    paper = "一、現代文閱讀\n閱讀下面的文字，完成第1題。\n蜜蜂與花。\n"
    paper += "1．下列說法正確的一項是\nA．對 B．錯 C．無 D．難\n參考答案\n1．C"
    (question,) = read_exam(write(paper))
    assert (question.passage, question.options, question.answer) == ("蜜蜂與花。", ("對", "錯", "無", "難"), "C")


def test_other_sections_are_listed_as_skipped(write):
    sections = [
        ("一、古代诗文阅读（35分）\n（一）文言文阅读\n阅读下面的文言文，完成1题。", "文言文阅读题，不是现代文阅读"),
        ("（二）古代诗歌阅读\n阅读下面这首唐诗，完成2题。", "古代诗歌阅读题，不是现代文阅读"),
        ("二、本大题共4小题，共18分。\n阅读下面的作品，完成3题。", None),
        ("三、语言文字运用（20分）\n阅读下面的文字，完成4题。", "语言文字运用题，不是现代文阅读"),
        ("四、现代文阅读Ⅱ\n阅读下面的诗歌，完成5题。", None),
    ]
    paper = "".join(f"{head}\n{PASSAGE}\n{item(number)}" for number, (head, _) in enumerate(sections, 1))
    paper += "6．下列图解，正确的一项是\nA．\nB．\nC．\nD．\n"
    paper += "7．下列图表，正确的一项是（3分）\n五、（12分）\n" + item(8)
    reasons = [reason for _, reason in sections] + ["选项不是文字（图片或图表）"] * 2 + ["没有阅读材料"]
    assert [question.skipped for question in read_exam(write(paper))] == reasons


def test_materials_between_questions_make_one_passage(write):
    paper = f"阅读下面材料，完成1-3题。\n材料一\n{PASSAGE}\n1．请概括材料一。（2分）\n"
    paper += f"{item(2)}材料二\n乡间的蜂。\n{item(3)}"
    assert {question.passage for question in read_exam(write(paper))} == {f"材料一\n{PASSAGE}\n材料二\n乡间的蜂。"}


def test_numbered_points_stay_in_the_passage(write):
    passage = f"一、蜂群\n{PASSAGE}\n1．为什么要养蜂？\n为了传粉。\n2．怎样养蜂？\nA型蜂箱最好。\nB型蜂箱次之。"
    assert read_exam(write(PAPER.replace(PASSAGE, passage)))[0].passage == passage


@pytest.mark.parametrize(
    "line",
    [
        "人生没有参考答案",
        "一、传统文化与现代",
        "第一部分",
        "（一）每天步行30分钟（约3公里）",
        "阅读文本的过程。",
        "阅读《红楼梦》，就是完成一次远行。",
        "（摘编自《蜂经》第12页）",
        "这门学科“网罗”了许多人。",
    ],
)
def test_lines_that_only_look_like_marks_stay_in_the_passage(write, line):
    passage = f"蜂。\n{line}\n{PASSAGE}"
    assert read_exam(write(PAPER.replace(PASSAGE, passage)))[0].passage == passage


def test_an_open_question_with_a_long_quotation_is_not_the_passage(write):
    paper = f"阅读下面的文字，完成1～2题。\n{PASSAGE}\n（有删改）\n1．请补写下面的文段。\n{PASSAGE * 5}\n{item(2)}"
    assert read_exam(write(paper))[0].passage == f"{PASSAGE}\n（有删改）"


def test_an_annotated_edition_serves_as_the_file_of_keys(write):
    groups = [[Question("", PASSAGE, STEM, OPTIONS, "C")], [Question("", "蜂。", STEM, OPTIONS[::-1], "B")]]
    paper = write(write_paper(groups, Layout(number="sub")))
    for keys in ("each", "group", "twice"):
        edition = write(write_paper(groups, Layout(number="sub", keys=keys)), "edition.txt")
        assert [question.answer for question in read_exam(paper, keys=edition)] == ["C", "B"]


def test_a_question_that_lost_its_number_is_still_read(write):
    questions = read_exam(write(PAPER.replace("2．请简要概括文意。（4分）", f"本文的说明顺序\n{OPTION_LINES}")))
    assert [(question.stem, question.options) for question in questions] == [
        (STEM, OPTIONS),
        ("本文的说明顺序", OPTIONS),
    ]


def test_statements_stay_in_the_stem(write):
    stem = "下列说法全都正确的一组是\n（1）花很少喷药。\n（2）花期更要紧。"
    assert read_exam(write(PAPER.replace(STEM + "（3分）", stem)))[0].stem == stem


@pytest.mark.parametrize("notes", ["", "【答案】C\n【解析】\nA项正确。\nC项曲解文意。\n原文依据：花期的长短更要紧。\n"])
@pytest.mark.parametrize("second", [1, 2])
def test_passages_without_instructions(write, notes, second):
    other = "乡间的蜂场正在减少。" * 30
    questions = read_exam(write(f"{PASSAGE}\n{item(1)}{notes}{other}\n{item(second, '下列推断正确的一项是')}{notes}"))
    assert [(question.passage, question.answer) for question in questions] == [
        (text, "C" if notes else None) for text in (PASSAGE, other)
    ]
    assert questions[0].id != questions[1].id


THREE = f"阅读下面的文字，完成1～3题。\n{PASSAGE}\n{item(1)}{item(2)}{item(3)}"


@pytest.mark.parametrize(
    "notes",
    [
        "1-3 BCA",
        "参考答案\n一、现代文阅读\n1～3：B、C、A",
        "【答案】1.B2.C3.A4.①花期。②农药。",
        "【答案】BCA",
        "答案：（1）B\n（2）C\n（3）A",
        "【答案】\n【小题1】B\n【小题2】C\n【小题3】A",
        "【1题答案】\n【答案】B\n【2题答案】\n【答案】C\n【3题答案】\n【答案】A",
        "【解析】\n【1题详解】\nA.“花”错误。\n故选B。\n【2题详解】\n故选C。\n【3题详解】\n故选：A。",
        "语文试题参考答案\n1．B【解析】A项错在“都”。\n2．（3分）C 原文没有说。\n3．答案：A",
        "答案解析\n1．【答案】B\n【解析】本题考查理解。\nA．正确。\nB．错误。\nC．正确。\nD．正确。\n2．【答案】C\n3．【答案】A",
        "参考答案\n1.B\n解析：A项正确。\n2.C\n解析：略。\n3.A\n解析：略。",
        "参考答案\n题号\t1\t2\t3\n答案\tB\tC\tA\n1．B\n2．C\n3．A",
    ],
)
def test_keys_in_the_paper_or_in_a_second_file(write, notes):
    plain = read_exam(write(THREE))
    for questions in (read_exam(write(THREE + notes)), read_exam(write(THREE), keys=write(notes, "keys.txt"))):
        assert [question.answer for question in questions] == ["B", "C", "A"]
        assert [(q.passage, q.stem, q.options) for q in questions] == [(q.passage, q.stem, q.options) for q in plain]


@pytest.mark.parametrize(
    "note",
    ["解析：选C。说反了。", "答案　C", "[答案] C", "C [解析]说反了", "1．C　解析：说反了。", "1．C（说反了）", "答：C"],
)
def test_a_key_under_its_question(write, note):
    (question,) = read_exam(write(PAPER.replace("\n2．", f"\n{note}\n2．")))
    assert (question.options, question.answer) == (OPTIONS, "C")


@pytest.mark.parametrize("key", ["AD", "A、D", "D A", "ＡＤ", "答D给3分，答A给2分，答B给1分；答C不给分。"])
def test_keys_of_several_letters(write, key):
    assert read_exam(write(f"{PAPER}参考答案\n1．{key}"))[0].answer == "AD"


def test_keys_follow_exercises_whose_numbers_repeat(write):
    paper = (
        THREE
        + THREE.replace("蜜蜂", "熊蜂").replace(STEM, "下列推断正确的一项是")
        + "参考答案\n1.A 2.B 3.C\n1.D 2.C 3.B"
    )
    assert "".join(question.answer for question in read_exam(write(paper))) == "ABCDCB"


@pytest.mark.parametrize(
    ("paper", "message", "kept"),
    [
        (THREE.replace("C．花的数量比花期更要紧（2）。\n", ""), "line 9, question 2: option C is missing", 2),
        (THREE.replace("A．城市的花很少喷药（2）。\n", ""), "line 9, question 2: option A is missing", 2),
        (THREE[: THREE.rindex("D．")], "line 14, question 3: option D is missing", 2),
        (THREE + "【答案】1.A 2.E", "line 9, question 2: the key E is outside the options A-D", 3),
        (THREE + "【答案】1.A\n参考答案\n1.B", "question 1: the keys disagree: A (line 19) and B (line 21)", 3),
        (THREE + "参考答案\n1-3 AB", 'line 20: "1-3 AB" gives 2 letters for 3 questions', 3),
        (THREE + "阅读下面的文字，完成4题。\n" + item(4), "line 20, question 4: the passage is empty", 3),
        (THREE.replace(f"3．{STEM}\n", ""), "line 14, question 3: the stem is empty", 2),
        (PASSAGE, "found no multiple-choice question", 0),
    ],
)
def test_faults_are_named_and_cost_nothing_else(write, read, paper, message, kept):
    questions, (problem,) = read(write(paper))
    assert "paper.txt: " in problem and message in problem
    assert len(questions) == kept


def test_passages_of_a_paper_and_of_an_article(write):
    paper = (
        PAPER
        + "阅读下面的文字，完成3题。\n乡间的蜂。\n3．请赏析这句话。（4分）\n阅读下面的文言文。\n蜂者。\n"
        + item(4)
    )
    assert [(p.text, len(p.questions)) for p in iter_passages(write(paper))] == [(PASSAGE, 1), ("乡间的蜂。", 0)]
    wrapped = "Bees\n\n" + "Bees that live in a city meet fewer poisons than\n" * 3 + "others do.\n\nThey thrive.\n"
    (article,) = iter_passages(write(wrapped))
    assert (
        article.text == "Bees\n" + "Bees that live in a city meet fewer poisons than " * 3 + "others do.\nThey thrive."
    )


def test_real_papers(shared_data, read):
    questions, problems = read(shared_data / "whole_papers")
    answered = [question for question in questions if not question.skipped]
    assert not problems
    assert len({question.id for question in questions}) == len(questions) == 131
    assert len(answered) == 64
    assert all(len(question.options) == 4 and "阅读下" not in question.passage for question in answered)
