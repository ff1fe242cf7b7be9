"""Usable replies, kept as judgements: a file each, named by a hash of what was asked and of whom."""

import hashlib
import json
import logging
import tempfile
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from gaokao_mc.llm.replies import Judgement
from gaokao_mc.resources import home
from gaokao_mc.resources.catalogue import writable_folder

log = logging.getLogger(__name__)
_JUDGEMENT = TypeAdapter(Judgement)


class Cache:
    def __init__(self) -> None:
        self._folder = writable_folder(home() / "llm")

    def _path(self, request: object) -> Path:
        return self._folder / f"{hashlib.sha256(json.dumps(request).encode()).hexdigest()}.json"

    def get(self, request: object) -> Judgement | None:
        try:
            return _JUDGEMENT.validate_json(self._path(request).read_bytes())
        except OSError, ValidationError:
            return None

    def put(self, request: object, judgement: Judgement) -> None:
        """Only its owner can read the file. A reply that cannot be kept is still used."""
        try:
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as file:
                file.write(_JUDGEMENT.dump_json(judgement))
            Path(file.name).replace(self._path(request))
        except (OSError, ValueError) as error:
            log.warning("cannot cache a reply in %s (%s)", self._folder, error)
