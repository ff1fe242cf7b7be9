"""Where lexicons and models live: inside the package, or in the one folder of downloads."""

import hashlib
import importlib
import os
from pathlib import Path
from types import ModuleType

from gaokao_mc.errors import ResourceError

HOME_VARIABLE = "GAOKAO_MC_HOME"
SHIPPED = Path(__file__).parent / "shipped"


def home() -> Path:
    """The folder of downloads and caches."""
    from platformdirs import user_cache_path

    return Path(os.environ.get(HOME_VARIABLE) or user_cache_path("gaokao-mc", appauthor=False)).expanduser()


def frame_lexicon_folder() -> Path:
    """A wheel carries the lexicon inside the package; a checkout keeps it at its top."""
    return SHIPPED / "cfn" if (SHIPPED / "cfn").is_dir() else SHIPPED.parents[2] / "resources" / "cfn"


def digest(*paths: Path) -> str:
    """A short name for the content of some files, for signatures."""
    whole = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:8]


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that an extra provides, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ResourceError(
            f'this needs the {extra} extra ({error}). In the gaokao-mc checkout, run: pip install ".[{extra}]"'
        ) from error
