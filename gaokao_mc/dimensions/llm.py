"""`llm`: the judgement of a language model on a server that the user names."""

import numpy as np

from gaokao_mc.dimensions.base import Findings
from gaokao_mc.item import Item
from gaokao_mc.llm import prompt
from gaokao_mc.llm.cache import Cache
from gaokao_mc.llm.client import Client
from gaokao_mc.llm.replies import Judgement, OptionJudgement, read_reply
from gaokao_mc.llm.server import Server
from gaokao_mc.llm.usage import Usage
from gaokao_mc.settings import LLM_CONCURRENCY, LLM_TIMEOUT, Settings

_ANSWER_WEIGHT = 0.75
"""Above a half, so that the model's answer outranks its own marks on the options where they disagree."""


class LanguageModel:
    def __init__(self, settings: Settings) -> None:
        self._server, self._model = Server.at(settings.llm_url or ""), settings.llm_model or ""
        self.concurrency = settings.llm_concurrency or LLM_CONCURRENCY
        self.usage = Usage()
        self.version = f"{self._model}+{prompt.VERSION}"
        timeout = settings.llm_timeout or LLM_TIMEOUT
        self._client = Client(self._server, self._model, self.concurrency, timeout, self.usage)
        self._cache = Cache()

    def _judge(self, item: Item) -> Judgement:
        question, count = item.question, item.stem.count
        messages, schema = prompt.messages(question, count), prompt.schema(question.labels, count)
        request = [self._server.base_url, self._model, messages, schema]
        if judgement := self._cache.get(request):
            self.usage.add_cached()
            return judgement
        judgement = read_reply(self._client.complete(messages, schema), question, item.stem)
        self._cache.put(request, judgement)
        return judgement

    def score(self, item: Item) -> Findings:
        judgement = self._judge(item)
        options = [judgement.options.get(label, OptionJudgement()) for label in item.labels]
        scores = []
        for label, option in zip(item.labels, options, strict=True):
            implied = (label in judgement.answer) != item.stem.negative
            marked = implied if option.supported is None else option.supported
            scores.append(_ANSWER_WEIGHT * implied + (1 - _ANSWER_WEIGHT) * marked)
        evidence = [option.evidence for option in options] if judgement.options else None
        return Findings(np.array(scores), evidence, [option.error for option in options])
