"""What a run has cost."""

from dataclasses import dataclass, field
from threading import Lock


@dataclass
class Usage:
    """Tokens are as the server counts them, and include those of unusable replies."""

    replies: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    uncounted: int = 0
    """Replies that came without a count."""
    _lock: Lock = field(default_factory=Lock, repr=False, compare=False)

    def add_reply(self, prompt_tokens: int | None, completion_tokens: int | None) -> None:
        with self._lock:
            self.replies += 1
            self.prompt_tokens += prompt_tokens or 0
            self.completion_tokens += completion_tokens or 0
            self.uncounted += prompt_tokens is None or completion_tokens is None

    def add_cached(self) -> None:
        with self._lock:
            self.cached += 1

    def __str__(self) -> str:
        tokens = f"{self.prompt_tokens} prompt + {self.completion_tokens} completion"
        uncounted = f" ({self.uncounted} without a count of tokens)" if self.uncounted else ""
        return (
            f"{self.prompt_tokens + self.completion_tokens} tokens used ({tokens}); "
            f"replies: {self.replies} from the server{uncounted}, {self.cached} from the cache"
        )
