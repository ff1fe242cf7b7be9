import pickle
import random

import numpy as np
import pytest

from benchmarks.naive import word_similarity
from benchmarks.words import read_ratings
from gaokao_mc.dimensions.hownet import HowNet
from gaokao_mc.dimensions.openhownet import OpenHowNet
from gaokao_mc.errors import ResourceError

TREE = "0 thing|物 0\n1 beast|兽 0\n2 cat|猫 1\n3 dog|狗 1\n4 act|动 4\n5 run|跑 4\n"


def build(folder, glossary, tree=TREE):
    (folder / "glossary").write_text("".join(f"{word}\tN\t{definition}\n" for word, definition in glossary), "utf-8")
    (folder / "tree").write_text(tree or "", "utf-8")
    return HowNet(folder / "glossary", tree and folder / "tree")


def test_sememes_are_as_similar_as_their_distance_says(tmp_path):
    glossary = [("猫", "cat|猫"), ("狗", "dog|狗"), ("跑", "run|跑")]
    assert build(tmp_path, glossary).compare(["猫"], ["猫", "狗", "跑", "无"])[0] == pytest.approx(
        [1, 1.6 / 3.6, 1.6 / 21.6, 0]
    )
    treeless = build(tmp_path, glossary, None)
    assert treeless.compare(["猫"], ["狗"])[0, 0] == pytest.approx(1.6 / 21.6)
    assert "no-tree" in treeless.version


def test_random_definitions_agree_with_the_plain_formula(tmp_path):
    chance = random.Random(0)
    terms = [line.split()[1] for line in TREE.splitlines()] + ["(Asia|亚洲)", "(Europe|欧洲)"]
    glossary = [
        (
            f"词{chance.randrange(40)}",
            ",".join(
                chance.choice(["", "", "#", "*", "agent="]) + t for t in chance.sample(terms, chance.randint(1, 7))
            ),
        )
        for _ in range(70)
    ]
    hownet = build(tmp_path, glossary)
    words = list(hownet.definitions)
    expected = [[word_similarity(hownet, one, other) for other in words] for one in words]
    assert hownet.compare(words, words) == pytest.approx(np.array(expected), abs=1e-5)


def test_liu_and_lis_published_pairs(shared_data):
    """They chose one sense a word, where we take the closest pair of senses."""
    hownet = HowNet(shared_data / "hownet/glossary.dat", shared_data / "hownet/WHOLE.DAT")
    pairs = read_ratings(shared_data / "wordsim/liu_li_2002_tables3_4.tsv")
    ours, theirs = np.array([(hownet.compare([one], [other])[0, 0], value) for one, other, value in pairs]).T
    assert np.sum(abs(ours - theirs) < 0.001) >= 22
    assert np.corrcoef(ours, theirs)[0, 1] > 0.9


@pytest.fixture
def openhownet_folder(tmp_path, monkeypatch):
    package = pytest.importorskip("OpenHowNet")
    monkeypatch.setattr(package.Download, "OPENHOWNET_RESOURCE_PATH", str(tmp_path))
    (tmp_path / "resources").mkdir()
    return tmp_path / "resources"


def test_openhownet_without_data_says_how_to_get_it(openhownet_folder, capsys):
    with pytest.raises(ResourceError, match=r"OpenHowNet\.download"):
        OpenHowNet()
    assert not capsys.readouterr().out


def test_openhownet_is_driven_for_real(openhownet_folder, capsys):
    from anytree import Node

    sememes = {"猫": "cat|猫", "狗": "dog|狗"}
    blank = dict.fromkeys(("en_word", "en_grammar", "ch_grammar", "zh_grammar"), "")
    files = {
        "sememe_all": dict.fromkeys(sememes.values(), 1),
        "HowNet_dict_complete": {
            w: blank | {"No": w, "ch_word": w, "zh_word": w, "Def": f"{{{s}}}"} for w, s in sememes.items()
        },
        "sememe_sim_table": {(a, b): 1 if a == b else 0.4 for a in sememes.values() for b in sememes.values()},
        "sense_tree": {word: Node(sememe, role="None") for word, sememe in sememes.items()},
        "synonym": {},
    }
    for name, content in files.items():
        (openhownet_folder / name).write_bytes(pickle.dumps(content))
    (openhownet_folder / "sememe_triples_taxonomy.txt").write_text("")
    assert OpenHowNet().compare(["猫"], ["猫", "狗", "无"])[0] == pytest.approx([1, 0.4, 0])
    assert not capsys.readouterr().out
