import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.errors import UsageError
from gaokao_mc.formats import atomic_output, canonical_province, check_output
from gaokao_mc.formats.provinces import find_origin
from gaokao_mc.text.normalise import fold


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("全国Ⅰ", "全国I 全国1卷 全国卷Ⅰ 全国一卷 全國Ｉ卷 2018新课标ⅰ"),
        ("全国甲", "甲卷 全国甲卷"),
        ("新高考Ⅱ", "新高考2卷 新高考全国II卷 2024年新课标Ⅱ卷"),
        ("北京", "北京卷 北京市"),
        ("八省联考", "八省联考"),
    ],
)
def test_one_name_for_a_paper(name, spellings):
    assert {canonical_province(spelling) for spelling in [name, *spellings.split()]} == {name}


def test_origin():
    assert find_origin("2016年普通高等学校招生全国统一考试", "江苏卷") == {"province": "江苏", "year": 2016}
    assert find_origin("2020-2021学年期末") == {"year": 2021}
    assert find_origin("2010-2022_Chinese") == {}


def test_fold():
    assert fold("他看著這個乾燥的後院，⽂⻓Ａ１") == "他看着这个干燥的后院，文长A1"
    assert fold("乾隆年间著名的《乾》卦") == "乾隆年间著名的《乾》卦"


@given(st.text() | st.text("這個乾著⽂⻓Ａ\0\n😀a"))
def test_fold_keeps_offsets(text):
    assert len(fold(text)) == len(text)


def test_an_input_is_never_overwritten(write, tmp_path):
    exam = write("x", "in/exam.jsonl")
    (tmp_path / "soft").symlink_to(exam)
    (tmp_path / "hard").hardlink_to(exam)
    for output in (exam, tmp_path / "soft", tmp_path / "hard"):
        for inputs in ([exam], exam.parent):
            with pytest.raises(UsageError, match="one of the inputs"):
                check_output(output, inputs)
    with pytest.raises(UsageError, match="does not exist"):
        check_output(tmp_path / "none/out.jsonl", [exam])


def test_an_output_is_whole_or_untouched(write, tmp_path):
    output = write("old", "out.jsonl")
    with pytest.raises(KeyboardInterrupt), atomic_output(output, []) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert output.read_text() == "old"
    with atomic_output(output, []) as temporary:
        temporary.write_text("new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]
