"""The trained reader's inputs and outputs, shared by the fast graph and the training model."""

from gaokao_mc.exam import ERROR_TYPES

ROLE, MATCH, JUMP, RELEVANCE, ELSEWHERE = range(5)
HINTS, HINT_VALUES = 5, 12
"""The hints about each token. A hint is a number below `HINT_VALUES`, and 0 where it does not apply."""
CONTEXT, AFTER_GAP, FOCUS, OPTION = range(1, 5)
"""The values of the hint `ROLE`."""
TRUTH, FAULT, EVIDENCE, TYPES = 0, 1, 2, slice(3, None)
OUTPUTS = 3 + len(ERROR_TYPES)
"""The outputs for each token. An option's log-odds are the mean of `TRUTH` less the log-sum-exp of `FAULT`."""
