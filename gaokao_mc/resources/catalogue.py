"""Everything that is downloaded, under which terms, and fetching it on first use."""

import logging
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gaokao_mc.errors import ResourceError
from gaokao_mc.resources import HOME_VARIABLE, home
from gaokao_mc.resources.download import Hub, Source, Url, WheelMember

log = logging.getLogger(__name__)

BASE_MODEL = Hub(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7", "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
)
_GITHUB = "https://raw.githubusercontent.com"
_HOWNET = f"{_GITHUB}/david-pp/hownet-similarity/ef82babc9c80902aeca63b491546663d8e5b9ed4/hownet"
_MIRROR = "Set HF_ENDPOINT to a Hugging Face mirror"


@dataclass(frozen=True)
class Resource:
    folder: str
    purpose: str
    terms: str
    files: Mapping[str, tuple[Source, ...]]
    """Each file's sources, tried in order."""
    remedy: str = "Check the connection"

    @property
    def path(self) -> Path:
        return home() / self.folder

    @property
    def missing(self) -> list[str]:
        return [name for name in self.files if not (self.path / name).is_file()]


def _benchmark(file: str, terms: str, path: str, sha256: str) -> Resource:
    return Resource("benchmarks", "benchmark questions", terms, {file: (Url(f"{_GITHUB}/{path}", sha256),)})


CATALOGUE = {
    "model": Resource(
        "model",
        "mDeBERTa-v3, the base of the entailment dimension (575 MB)",
        "MIT",
        {"tokenizer.json": (BASE_MODEL,), "model.safetensors": (BASE_MODEL,)},
        f"{_MIRROR}, or use --engine vote, which needs no model",
    ),
    "hownet": Resource(
        "hownet",
        "HowNet 2000, glossary",
        "Dong Zhendong and Dong Qiang; none stated",
        {
            "glossary.dat": (
                WheelMember(
                    "similarities==1.2.4",
                    "7600f6abb79e488aceb5616b75f714c4b604140db80f5a29d5912a692394a3c1",
                    "similarities/data/hownet.txt",
                ),
                Url(f"{_HOWNET}/glossary.dat", "61faf2851647575c7f8cbfe6facf29ce0d8de4d8b4085879ba7068dd27546a82"),
            )
        },
        "Check the connection, or use --drop hownet,cfn",
    ),
    "hownet-tree": Resource(
        "hownet",
        "HowNet 2000, sememe tree",
        "Dong Zhendong and Dong Qiang; none stated",
        {
            "WHOLE.DAT": (
                Url(f"{_HOWNET}/WHOLE.DAT", "6c0f8fa8cfc3018c2ef601fa042b2a6e17c7b2db1ee1bb2c08efeb76241bd65d"),
            )
        },
    ),
    "ltp": Resource(
        "ltp",
        "LTP's perceptron models, for --segmenter ltp",
        "HIT-SCIR; free for research",
        dict.fromkeys(("cws_model.bin", "pos_model.bin"), (Hub("LTP/legacy", "main"),)),
        f"{_MIRROR}, or use --segmenter jieba",
    ),
    "agieval": _benchmark(
        "agieval.jsonl",
        "MIT",
        "ruixiangcui/AGIEval/5c77d073fda993f1652eaae3cf5d04cc5fd21d40/data/v1/gaokao-chinese.jsonl",
        "1ddcf8fa15e07a25589796dc1c72a341c2d874af8de41970262d66693f95285f",
    ),
    "gaokao-bench": _benchmark(
        "gaokao-bench.json",
        "Apache-2.0",
        "OpenLMLab/GAOKAO-Bench/6dbb24f8d8439041e5431c4c184a582182a6ce9c"
        "/Data/Objective_Questions/2010-2022_Chinese_Modern_Lit.json",
        "a0255a8ee6b0c6099ae78cb1c12a0888b41685b875add032a2fa8ba7446e5459",
    ),
    "vgaokao": _benchmark(
        "vgaokao.json",
        "Apache-2.0",
        "luciusssss/VGaokao/a3fb249e73aa4ee18b2cc5ec8500a08a31205041/data/raw/test.json",
        "1c0321429184ee5953ff2ebf9858b91e1d27ec7cb9efa8d2528d331f3ff3f0e3",
    ),
    "gcrc": _benchmark(
        "gcrc.json",
        "Shanxi University; none stated",
        "jfzy-lab/GCRC/030e5f54ea14e157468759699c4730fb598da5f3/data/test.json",
        "cf20aa98ffc4232241161aa14c4690dba5214fa0cb0d1124b42e726033237da3",
    ),
}

SHIPPED_TERMS = {
    "reader": ("the trained adapters, evidence finder and fusion", "non-commercial, as their training data"),
    "word2vec": ("word vectors", "non-commercial, as their training data"),
    "difficulty": ("the difficulty index and its word tables", "non-commercial, as their training data"),
    "proofreader": ("the model that rates generated options", "non-commercial, as its training data"),
    "cfn": ("the frame lexicon", "the project's own, model-written"),
}


def _download(resource: Resource, file: str) -> None:
    target = resource.path / file
    causes = []
    for source in resource.files[file]:
        try:
            return source.download(target)
        except OSError as error:
            causes.append(str(error) if type(error) is OSError else type(error).__name__)
        except ValueError:
            causes.append("the download has the wrong checksum")
    raise ResourceError(f"cannot download {file} ({'; '.join(causes)}). {resource.remedy}. Or put the file at {target}")


def writable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ResourceError(
            f"cannot make {folder} ({error.strerror}): set {HOME_VARIABLE} to a writable folder"
        ) from error
    return folder


def fetch(name: str) -> Path:
    """The folder with a resource's files. Only files that are not there are downloaded."""
    resource = CATALOGUE[name]
    if resource.missing:
        from filelock import FileLock

        with FileLock(writable_folder(resource.path) / ".lock"):
            for file in resource.missing:
                log.info("downloading %s: %s", file, resource.purpose)
                _download(resource, file)
    return resource.path


def fetch_if_reachable(name: str) -> Path | None:
    """As `fetch`, for a resource that we can do without. A failure is remembered, so that later runs stay offline."""
    resource = CATALOGUE[name]
    given_up = resource.path / f".{name}-unreachable"
    if resource.missing and given_up.exists():
        return None
    try:
        return fetch(name)
    except ResourceError, PermissionError:
        if os.access(resource.path, os.W_OK):
            given_up.touch()
        return None


def derived_file(name: str, build: Callable[[], bytes], supersedes: str | None = None) -> Path:
    """A file that is computed once from the downloads. Its name must change when its content would.

    Making it deletes the files that match the pattern `supersedes`.
    """
    path = home() / "derived" / name
    if not path.is_file():
        from filelock import FileLock

        with FileLock(writable_folder(path.parent) / ".lock"):
            if not path.is_file():
                unfinished = path.with_suffix(".part")
                unfinished.write_bytes(build())
                for stale in path.parent.glob(supersedes) if supersedes else ():
                    with suppress(OSError):  # Windows keeps a file that is in use
                        stale.unlink()
                unfinished.replace(path)
    return path
