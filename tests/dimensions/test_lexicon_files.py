import gzip
import json

import numpy as np
import pytest

from gaokao_mc.dimensions.frames import FrameLexicon
from gaokao_mc.dimensions.word2vec import WordVectors
from gaokao_mc.errors import InputError

VECTORS = {"猫": [1, 0], "狗": [3, 4], "石": [-1, 0]}
TEXT = "".join(f"{word} {x} {y} \n" for word, (x, y) in VECTORS.items()).encode()
BINARY = b"3 2\n" + b"".join(w.encode() + b" " + np.array(v, "<f4").tobytes() + b"\n" for w, v in VECTORS.items())
FORMS = {"a.txt": b"3 2\n" + TEXT, "bare.vec": TEXT, "a.bin": BINARY, "a.bin.gz": gzip.compress(BINARY, mtime=0)}


@pytest.mark.parametrize("name", FORMS)
def test_word2vec_files(tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name])
    assert WordVectors.from_word2vec(tmp_path / name).compare(["猫"], ["狗", "石", "无"])[0] == pytest.approx(
        [0.6, 0, 0]
    )


@pytest.mark.parametrize("content", [b"", BINARY[:-6], TEXT + b"x 1\n", b"hello there, world\n"])
def test_broken_word2vec_files(tmp_path, content):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(InputError, match="word2vec's format"):
        WordVectors.from_word2vec(tmp_path / "v")


def test_shipped_lexicon_is_large_and_keeps_every_frame_of_a_word():
    frames_of = FrameLexicon.shipped().frames_of
    assert len(frames_of) >= 6000
    assert len(set().union(*frames_of.values())) >= 500
    assert max(map(len, frames_of.values())) > 2


def test_official_release(tmp_path):
    frames = [
        {"frame_name": "甲", "frame_ename": " Giving "},
        {"frame_name": "乙", "frame_ename": "Getting"},
        {"frame_name": "丙"},
    ]
    examples = [
        {"text": "他赠送礼物", "frame": "甲", "target": {"start": 1, "end": 2}},
        {"text": "收到并取得", "frame": "乙", "target": [{"start": 0, "end": 1}, {"start": 3, "end": 4}]},
        {"text": "跑", "frame": "丙", "target": {"start": 0, "end": 0}},
    ]
    (tmp_path / "frame_info.json").write_text(json.dumps(frames))
    (tmp_path / "cfn-train.json").write_text(json.dumps(examples))
    (tmp_path / "frRelation.xml").write_text(
        '<r xmlns="n"><frameRelation subFrameName="Giving" superFrameName="Getting"/></r>'
    )
    assert FrameLexicon.load(tmp_path).compare(["收到"], ["取得", "赠送", "跑"]).tolist() == [[1, 0.5, 0]]


def test_a_slip_in_an_edited_lexicon_is_located(tmp_path):
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames/a.txt").write_text("给予：赠送 给\n", "utf-8")
    (tmp_path / "relations.txt").write_text("# note\n给予 参见 获得\n", "utf-8")
    with pytest.raises(InputError, match=r"relations\.txt: line 2"):
        FrameLexicon.load(tmp_path)
