"""Errors that are shown to the user as they are, without a traceback."""


class GaokaoError(Exception):
    """Something went wrong that the message explains to the user."""


class UsageError(GaokaoError, ValueError):
    """A setting has a value that cannot be used."""


class ResourceError(GaokaoError):
    """A lexicon, model or optional package is missing or damaged."""


class QuestionFailed(GaokaoError):
    """A dimension could not judge one question. The other questions and dimensions go on."""


class InputError(GaokaoError):
    """A file, or one place in it, could not be read."""

    def __init__(self, file: str, place: str | None, cause: str) -> None:
        super().__init__(file, place, cause)
        self.file, self.place, self.cause = file, place, cause

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.cause) if part)
