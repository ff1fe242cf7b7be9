from dataclasses import replace

import pytest

from gaokao_mc import Solver, ablate, evaluate, write_report

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
MARKUP = "</script><b id=stray>粗</b><!--<script>"


@pytest.fixture
def report(tmp_path):
    def write(result):
        write_report(result, tmp_path / "report.html")
        return tmp_path / "report.html"

    return write


def lit_text(page):
    return "".join(page.locator(".lit").all_text_contents())


def evidence(option):
    return "".join(span.text for span in option.evidence)


def fits_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_pointer_and_keyboard_light_up_the_evidence(open_page, report, verdicts):
    page = open_page(report(verdicts))
    assert page.locator(".passage").first.bounding_box()["x"] < page.locator("#q1").bounding_box()["x"] - 300
    page.locator("#q4 .option").nth(1).hover()
    assert lit_text(page) == evidence(verdicts[3].options[1])
    page.locator("#q1 .option").first.focus()
    page.keyboard.press("Tab")
    assert lit_text(page) == evidence(verdicts[0].options[1])
    scores = page.locator("#q1 .scores")
    assert not scores.locator("table").is_visible()
    scores.locator("summary").press("Enter")
    assert f"{verdicts[0].options[0].scores['bow']:.2f}" in scores.inner_text()


def test_a_tap_on_a_phone_brings_the_evidence_into_view(open_page, report, verdicts):
    page = open_page(report(verdicts), **PHONE)
    page.locator("#q3 .option").last.tap()
    assert lit_text(page) == evidence(verdicts[2].options[-1]) and fits_width(page)
    passage, lit = page.locator(".passage").first.bounding_box(), page.locator(".lit").first.bounding_box()
    assert 0 <= passage["y"] <= lit["y"] < passage["y"] + passage["height"]
    page.emulate_media(media="print")
    assert page.locator(".passage").first.evaluate("passage => passage.scrollHeight <= passage.clientHeight + 1")


def test_unsure_answers_and_errors_show(open_page, report, verdicts):
    page = open_page(report([replace(verdicts[0], confidence=0.3), replace(verdicts[1], confidence=0.9)]))
    assert "把握不大" in page.inner_text("#q1") and "把握不大" not in page.inner_text("#q2")
    errors = [option.error.text for option in verdicts[0].options if option.error]
    assert "".join(page.locator("#q1 .error").all_text_contents()) == "".join(errors)


def test_disputed_keys_come_first(open_page, report, disputed_verdicts):
    page = open_page(report(disputed_verdicts))
    assert page.locator(".suspects a").all_text_contents() == ["第 5 题", "第 2 题"]


def test_a_miss_opens_its_explanation(open_page, report, disputed_verdicts, sample_questions):
    results = [evaluate(disputed_verdicts, "id"), evaluate(disputed_verdicts, "id")]
    page = open_page(report(results), **PHONE)
    assert page.locator(".intervals circle").count() == 2 * (1 + len(sample_questions))
    assert page.locator(".miss").count() == 2 * len(results[0].misses) and not page.locator(".question").count()
    page.locator(".misses > summary").first.tap()
    page.locator(".miss > summary").first.tap()
    page.locator(".option").first.tap()
    assert lit_text(page) == evidence(disputed_verdicts[4].options[0]) and fits_width(page)


def test_the_ablation_page_draws_every_row(open_page, report, sample_questions):
    result = ablate(sample_questions, Solver(engine="ds"))
    page = open_page(report(result), **PHONE)
    assert page.locator(".intervals").first.locator("circle").count() == len(result.rows) and fits_width(page)


def test_text_stays_text(open_page, report, vote_solver, sample_questions):
    first = sample_questions[0]
    changed = replace(
        first,
        id=MARKUP,
        passage="😀" + MARKUP + first.passage,
        stem=MARKUP + first.stem,
        options=tuple(MARKUP + option for option in first.options),
        fields={"province": MARKUP},
    )
    answer = vote_solver.solve(changed).answer
    missed = vote_solver.solve(replace(changed, answer="B" if answer == "A" else "A"), explain=True)
    for result in (missed, evaluate([missed], "province")):
        page = open_page(report(result))
        for summary in page.locator(".miss > summary").all():
            summary.click()
        page.locator(".option").first.hover()
        assert MARKUP in page.inner_text(".passage") and not page.locator("#stray").count()
        assert lit_text(page) == evidence(missed.options[0])
