"""Rebuild the shipped word vectors: word2vec, started from a sentence encoder's view of each word.

python -m training.word_vectors DATA_FOLDER
"""

import argparse
import gzip
import json
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch
from gensim.models import Word2Vec
from transformers import AutoModel, AutoTokenizer

from gaokao_mc.dimensions.word2vec import WordVectors
from gaokao_mc.resources import SHIPPED
from gaokao_mc.text.sentences import split_sentences
from gaokao_mc.text.words import Jieba, Phrase

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS, DIMENSIONS = 126_000, 128
TRAINED_SHARE = 0.5  # the rest stays the encoder's: two million characters are too few to stand alone


def read_corpus(data: Path) -> list[list[str]]:
    """The content words of every paragraph and option of train.jsonl and C3."""
    texts = set()
    with (data / "exams/train.jsonl").open("rb") as train, gzip.open(data / "auxiliary/c3_texts.jsonl.gz") as c3:
        for row in map(json.loads, [*train, *c3]):
            texts.update(row["passage"].splitlines(), row["options"])
    segmenter = Jieba()
    return [
        [word for sentence in split_sentences(text) for word in Phrase(sentence.text, segmenter).content]
        for text in sorted(texts)
    ]


def choose_vocabulary(corpus: list[list[str]], data: Path) -> list[str]:
    """Words by their frequency in the corpus and in jieba's dictionary, with a bonus for Cilin's."""
    weights = Counter({word: 40 * n for word, n in Counter(word for text in corpus for word in text).items()})
    for line in (files("jieba") / "dict.txt").read_text("utf-8").splitlines():
        word, count, _ = line.split()
        weights[word] += int(count)
    for word in sorted(set(re.findall(r"[\u4e00-\u9fff]+", (data / "lexicons/cilin.txt").read_text("utf-8")))):
        weights[word] += 25
    weights.update(dict.fromkeys(map(str, range(2101)), 40))
    return [word for word, _ in weights.most_common(WORDS)]


@torch.inference_mode()
def encode(words: list[str]) -> np.ndarray:
    """The encoder's vector for each word alone, reduced by principal components."""
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    tokens = tokenizer(words)["input_ids"]
    lengths = np.array([len(ids) for ids in tokens])
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for length in set(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.array_split(rows, len(rows) // 256 + 1):
            with torch.autocast("cpu", torch.bfloat16):
                vectors[batch] = model(torch.tensor([tokens[row] for row in batch]))[0].float().mean(1).numpy()
    vectors = unit(vectors)
    vectors -= vectors.mean(0)
    spread, axes = np.linalg.eigh(vectors.T @ vectors)
    return unit(vectors @ axes[:, -DIMENSIONS:] / spread[-DIMENSIONS:] ** 0.25)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def train(words: list[str], start: np.ndarray, corpus: list[list[str]]) -> np.ndarray:
    """Skip-gram training from `start`; returns the blend of both, in the order of `words`."""
    model = Word2Vec(vector_size=DIMENSIONS, sg=1, window=12, min_count=1, sample=1e-4, workers=1, seed=0)
    counts = Counter(word for text in corpus for word in text)
    model.build_vocab_from_freq({word: counts[word] + 1 for word in words})
    rows = [model.wv.key_to_index[word] for word in words]
    model.wv.vectors[rows] = model.syn1neg[rows] = 2 * start
    model.train(corpus, total_examples=len(corpus), epochs=8)
    trained = model.wv.vectors[rows] + model.syn1neg[rows]
    seen = np.array([counts[word] > 0 for word in words])
    trained[seen] -= trained[seen].mean(0)
    return unit(TRAINED_SHARE * unit(trained) + (1 - TRAINED_SHARE) * start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    corpus = read_corpus(data)
    words = choose_vocabulary(corpus, data)
    WordVectors.save(SHIPPED / "word_vectors.npz", words, train(words, encode(words), corpus))


if __name__ == "__main__":
    main()
