"""Arguments, options and error handling that the commands share."""

import functools
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gaokao_mc.errors import GaokaoError, UsageError
from gaokao_mc.llm.server import KEY_VARIABLE
from gaokao_mc.settings import ENGINES, LLM_CONCURRENCY, LLM_TIMEOUT, Settings

if TYPE_CHECKING:
    from gaokao_mc.engine import Scored

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders; - reads standard input.")]
Keys = Annotated[Path | None, typer.Option("--keys", metavar="FILE", help="A second file that holds the keys.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here; the format follows the extension.")
]


def tell(message: str) -> None:
    print(message, file=sys.stderr)


class Problems:
    """Reports each piece of input that could not be read, and ends the command with status 1 if there was any.

    with Problems() as problems:
        for question in iter_exam(files, on_problem=problems): ...
    """

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, problem: GaokaoError) -> None:
        self.count += 1
        tell(f"error: {problem}")

    def among(self, scores: Iterable[Scored]) -> Iterator[Scored]:
        """Pass scores through, reporting each question on which a dimension failed."""
        from gaokao_mc.reports.terminal import one_line

        for scored in scores:
            for name, reason in scored.failures.items():
                self(GaokaoError(f"{one_line(scored.question.id)}: {name}: {reason}"))
            yield scored

    def __enter__(self) -> Problems:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if self.count and error_type is None:
            raise typer.Exit(1)


def split_list(values: list[str] | None) -> tuple[str, ...]:
    """The items of an option that may be repeated or hold several, as in `--drop bow,cfn`."""
    return tuple(dict.fromkeys(item for value in values or () for item in re.split(r"[,，\s]+", value) if item))


def _parse_weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(number) for number in re.split(r"[,，/\s]+", text.strip()))
    except ValueError:
        raise UsageError(f"bad weights {text!r}: give four numbers, as in 0.1,0.2,0.5,0.2") from None


def _engine_settings(
    engine: Annotated[
        list[str] | None, typer.Option(metavar="|".join(ENGINES), help=f"[default: {Settings.engine}]")
    ] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="NAMES", help="Dimensions to leave out: bow,cfn.")] = None,
    weights: Annotated[
        str, typer.Option(metavar="B,H,W,C", help="Weights of bow, hownet, word2vec and cfn in vote and ds.")
    ] = ",".join(map(str, Settings.weights)),
    segmenter: Annotated[str, typer.Option(metavar="jieba|ltp", help="The word segmenter.")] = Settings.segmenter,
    hownet: Annotated[str, typer.Option(metavar="2000|openhownet", help="The HowNet edition.")] = Settings.hownet,
    vectors: Annotated[Path | None, typer.Option(metavar="FILE", help="Word vectors in word2vec's format.")] = None,
    cfn: Annotated[Path | None, typer.Option(metavar="DIR", help="The official Chinese FrameNet release.")] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Cores to use.  [default: all]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Score on this Dask cluster.")] = None,
    precision: Annotated[
        str, typer.Option(metavar="int8|float32", help="The model's arithmetic.")
    ] = Settings.precision,
    llm_url: Annotated[
        str | None, typer.Option(metavar="URL", help=f"An OpenAI-compatible server; any key goes in {KEY_VARIABLE}.")
    ] = None,
    llm_model: Annotated[str | None, typer.Option(metavar="NAME", help="The model on that server.")] = None,
    llm_concurrency: Annotated[
        int | None, typer.Option(metavar="N", help=f"Requests at a time.  [default: {LLM_CONCURRENCY}]")
    ] = None,
    llm_timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help=f"The wait for a reply.  [default: {LLM_TIMEOUT}]")
    ] = None,
) -> list[Settings]:
    names = split_list(engine) or (Settings.engine,)
    build = functools.partial(
        Settings,
        weights=_parse_weights(weights),
        segmenter=segmenter,
        hownet=hownet,
        vectors=vectors,
        cfn=cfn,
        jobs=jobs,
        scheduler=scheduler,
        precision=precision,
    )
    with_llm = functools.partial(
        build, llm_url=llm_url, llm_model=llm_model, llm_concurrency=llm_concurrency, llm_timeout=llm_timeout
    )
    if "llm" in names and len(names) > 1:  # in a comparison, each engine takes the options that concern it
        return [with_llm(name) if name == "llm" else build(name, split_list(drop)) for name in names]
    return [with_llm(name, split_list(drop)) for name in names]


def with_solver_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the solver's options.

    They reach it as its parameter `settings: Settings` or, if it compares engines, `engines: list[Settings]`.
    """
    shared = inspect.signature(_engine_settings).parameters
    own = inspect.signature(command).parameters

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        engines = _engine_settings(**{name: arguments.pop(name) for name in shared})
        if "engines" in own:
            return command(engines=engines, **arguments)
        if len(engines) > 1:
            raise UsageError("give one engine: only evaluate compares several")
        return command(settings=engines[0], **arguments)

    parameters = [p for p in (*own.values(), *shared.values()) if p.name not in ("settings", "engines")]
    wrapper.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper
