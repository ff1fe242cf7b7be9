import pytest

from gaokao_mc import Solver
from gaokao_mc.text.sentences import split_sentences
from gaokao_mc.text.words import Jieba

perceptron = pytest.importorskip("ltp_extension.perceptron")


def train(trainer, lines, path):
    corpus = path.with_suffix(".txt")
    corpus.write_text("\n".join(lines * 20), "utf-8")
    trainer.epoch, trainer.shuffle, trainer.compress, trainer.verbose = 3, False, False, False
    trainer.load_train_data(str(corpus))
    trainer.train().save(str(path))


def test_a_small_real_ltp_model_solves(tmp_path, monkeypatch, sample_questions):
    question = sample_questions[0]
    tagged = [[p for p in Jieba().tag(s.text) if p[0].strip()] for s in split_sentences(question.passage)]
    (folder := tmp_path / "ltp").mkdir()
    train(perceptron.CWSTrainer(), [" ".join(word for word, _ in s) for s in tagged], folder / "cws_model.bin")
    tags = sorted({tag for sentence in tagged for _, tag in sentence})
    train(perceptron.POSTrainer(tags), [" ".join(map("/".join, s)) for s in tagged], folder / "pos_model.bin")
    monkeypatch.setenv("GAOKAO_MC_HOME", str(tmp_path))

    solver = Solver(engine="vote", segmenter="ltp", drop=("hownet", "cfn"))

    found = solver.segmenter.tag("".join(word for word, _ in tagged[1]))
    assert len(set(found) & set(tagged[1])) > 0.6 * len(set(tagged[1]))
    verdict = solver.solve(question)
    assert verdict.answer in question.labels
    assert "segmenter:ltp" in verdict.signature
