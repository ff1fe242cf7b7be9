import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load_file

from gaokao_mc import Question
from gaokao_mc.dimensions.entailment import READER, Entailment
from gaokao_mc.dimensions.reader_input import reader_input
from gaokao_mc.encoder.reader_layout import OPTION, ROLE
from gaokao_mc.encoder.tokens import SEPARATOR
from gaokao_mc.encoder.weights import Checkpoint, join
from gaokao_mc.resources import SHIPPED
from gaokao_mc.resources.catalogue import fetch

PASSAGE = "蜜蜂用舞蹈向同伴传递花蜜的方位。由于气温升高，部分候鸟提前了迁徙的时间。这种变化可能影响它们的繁殖。"


@pytest.mark.parametrize(
    ("true", "false", "wrong"),
    [
        ("一些候鸟因气温升高而提早迁徙。", "所有候鸟都因气温升高而提早迁徙。", "所有候鸟都"),
        ("提前迁徙或许会影响候鸟的繁殖。", "提前迁徙必然会影响候鸟的繁殖。", "必然"),
        ("蜜蜂借助舞蹈告诉同伴花蜜在哪里。", "蜜蜂借助舞蹈告诉同伴天敌在哪里。", "天敌"),
    ],
)
def test_a_paraphrase_is_told_from_an_error_which_is_located(fused_solver, true, false, wrong):
    verdict = fused_solver.solve(Question("1", PASSAGE, "不正确的一项是", (true, false)))
    error = verdict.options[1].error
    assert verdict.answer == "B"
    assert error.start < false.index(wrong) + len(wrong)
    assert error.end > false.index(wrong)


def test_options_on_another_passage_are_not_borne_out(fused_solver, sample_questions):
    strangers = [replace(question, passage=PASSAGE) for question in sample_questions]
    assert np.mean([o.scores["entailment"] for v in fused_solver.solve(strangers) for o in v.options]) < 0.15


def test_a_list_copied_from_the_passage_is_not_taken_for_a_stranger(fused_solver):
    passage = "古代的六艺是礼、乐、射、御、书、数。学生都要学习。"
    question = Question("1", passage, "属于六艺的一项是", ("礼、乐、射、御、书、数", "琴、棋、诗、画"))
    copied, foreign = (option.scores["entailment"] for option in fused_solver.solve(question).options)
    assert copied > 0.5 > foreign


def test_the_sample_exam_is_mostly_solved(fused_solver, sample_questions):
    assert sum(verdict.answer == verdict.key for verdict in fused_solver.solve(sample_questions)) >= 6


def test_a_long_option_is_read_whole_and_stays_text(fused_solver):
    option = "蜜蜂[SEP]用舞蹈传递花蜜的方位，" * 50
    item = fused_solver.analyse(Question("1", PASSAGE, "正确的一项是", (option, "候鸟迁徙。")))
    shown = reader_input(item, item.labels.index("A"), fused_solver.toolkit.reader.tokenise)
    assert shown.offsets[shown.hints[:, ROLE] == OPTION].max() == len(option)
    assert np.sum(shown.ids == SEPARATOR) == 2


def test_shipped_files_are_small():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 30e6
    assert (SHIPPED / "word_vectors.npz").stat().st_size <= 12e6


def test_solving_loads_no_training_library_and_opens_no_connection(fused_solver, sample_path):
    script = (
        "import sys; sys.addaudithook(lambda event, _: event == 'socket.connect' and print('connected'));"
        "from gaokao_mc import Solver, read_exam; Solver().solve(read_exam(sys.argv[1])[0]);"
        "print({'torch', 'transformers', 'huggingface_hub', 'pandas'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script, sample_path], capture_output=True, text=True).stdout == "set()\n"
    )


def test_fast_scores_are_the_training_models(fused_solver, sample_questions):
    torch = pytest.importorskip("torch")
    from training.model import Depth, Reader

    torch.set_num_threads(1)
    trained, checkpoint = load_file(READER), Checkpoint(fetch("model") / "model.safetensors")
    depth = Depth(*trained.pop("depth").tolist())
    model = Reader(join(checkpoint.weights(), trained), checkpoint.words, depth).eval()
    fast, exact = fused_solver.toolkit.reader, Entailment(precision="float32")
    gaps = []
    for item in map(fused_solver.analyse, sample_questions[::3]):
        for option in range(len(item.options)):
            shown = reader_input(item, option, fast.tokenise)
            ids, hints = torch.tensor(shown.ids)[None], torch.tensor(shown.hints)[None]
            with torch.no_grad():
                expected = model(
                    model.frozen_states(ids), ids, hints, torch.arange(ids.shape[1])[None] >= shown.claim_start
                )
            assert exact.outputs(shown) == pytest.approx(expected[0].numpy(), abs=5e-3)
            gaps.append(abs(fast.read(item, option).log_odds - exact.read(item, option).log_odds))
    assert np.mean(gaps) < 0.2
