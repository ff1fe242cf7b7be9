import json
import sys

import pytest

from gaokao_mc.cli.app import main
from gaokao_mc.errors import ResourceError
from gaokao_mc.generation.english import pipeline, wordnet


@pytest.fixture
def generate(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["gaokao-mc", "generate", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_terminal(generate, samples):
    status, out, _ = generate(samples / "lighthouse.txt", "--kind", "first")
    assert status == 0
    assert out.splitlines()[1:5] == [
        "1. Who founded Beacon Books in 2018?",
        "   Answer:   Marsh",
        "   Evidence: Marsh founded Beacon Books in 2018.",
        "   Hops:     1",
    ]


def test_a_graph_as_json_lines(generate, samples):
    arguments = (samples / "films.tsv", "--kind", "chain", "--hops", 3, "--count", 4, "--format", "jsonl")
    status, out, _ = generate(*arguments)
    assert status == 0
    assert [(row["hops"], len(row["evidence"])) for row in rows(out)] == [(3, 3)] * 4
    assert generate(*arguments)[1] == out != generate(*arguments, "--seed", 1)[1]


FACTS = [("Top_Gun", "directed_by", "Tony_Scott"), ("Tom_Cruise", "starred_in", "Top_Gun")]
TRIPLES = "".join(" ".join(f"<http://example.org/{term}>" for term in fact) + " .\n" for fact in FACTS)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("g.tsv", "".join("\t".join(fact) + "\r\n" for fact in FACTS), "utf-16"),
        ("g.csv", "Subject,Relation,Object\n\n" + "".join(", ".join(fact) + "\n" for fact in FACTS), "utf-8-sig"),
        ("g.txt", "# films\n" + "".join("|".join(fact) + "\n" for fact in FACTS), "utf-8"),
        ("g.csv", "Films\nid;object;relation;subject\n" + "".join(f"1;{c};{b};{a}\n" for a, b, c in FACTS), "utf-8"),
        ("g.nt", TRIPLES, "utf-8"),
        ("g.ttl", TRIPLES, "utf-8"),
    ],
)
def test_kinds_of_triple_file(generate, tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    status, out, _ = generate(tmp_path / name, "--kind", "chain", "--count", 9, "--format", "jsonl")
    assert status == 0
    assert [(row["question"], row["answer"]) for row in rows(out)] in (
        [("Who starred in the film that Tony Scott directed?", "Tom Cruise")],
        [("Who directed the film that Tom Cruise starred in?", "Tony Scott")],
    )


@pytest.mark.parametrize(("name", "text"), [("g.tsv", "".join("\t".join(f) + "\n" for f in FACTS)), ("g.nt", TRIPLES)])
def test_a_bad_line_costs_nothing_else(generate, tmp_path, name, text):
    (tmp_path / name).write_text(text + "Top Gun\t1986\n")
    status, out, err = generate(tmp_path / name, "--kind", "chain", "--format", "jsonl")
    assert (status, rows(out)[0]["hops"]) == (1, 2)
    assert f"{name}: line 3: expected" in err


def test_a_passage_with_nothing_to_ask_says_so(generate, tmp_path):
    (tmp_path / "rain.txt").write_text("It is raining. It was very cold.")
    status, out, _ = generate(tmp_path / "rain.txt", "--kind", "first", "--format", "jsonl")
    assert (status, rows(out)[0]["question"]) == (0, None)
    assert rows(out)[0]["skipped"].startswith("nothing to ask")


def test_an_unreadable_input_leaves_the_output_file(generate, tmp_path):
    (tmp_path / "out.jsonl").write_text("kept")
    status, _, err = generate(tmp_path / "missing.txt", "--kind", "first", "-o", tmp_path / "out.jsonl")
    assert (status, (tmp_path / "out.jsonl").read_text()) == (1, "kept")
    assert "no such file" in err


@pytest.mark.parametrize("options", ["chain --hops 0", "chain --hops 7", "chain --difficulty odd", "first --hops 2"])
def test_wrong_usage(generate, samples, options):
    assert generate(samples / "lighthouse.txt", "--kind", *options.split())[0] == 2


def test_what_is_missing_comes_with_its_command(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(ResourceError, match="apt-get install wordnet-base"):
        wordnet.load_wordnet.__wrapped__()
    monkeypatch.setattr(pipeline, "MODEL", "en_absent")
    with pytest.raises(ResourceError, match="python -m spacy download en_absent"):
        pipeline.load_pipeline.__wrapped__()
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(ResourceError, match=r"pip install .*\[english\]"):
        pipeline.load_pipeline.__wrapped__()
