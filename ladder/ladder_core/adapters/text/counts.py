"""How many tests passed, failed and were skipped, from the totals that runners print for people."""

import re
from collections import Counter

from ladder_core.model.outcomes import Tally

_COUNT = re.compile(r"(\d{1,9}) (passed|failed|error|skipped)")
_TOTALS = re.compile(
    r"^=* ?\d+ (?:failed|passed|errors?|skipped)\b.* in \d.*"  # pytest
    r"|^(?:Tests:| +Tests) +\d.*",  # Jest, Vitest
    re.MULTILINE,
)
_NODE = re.compile(r"^[#\u2139] (pass|fail|skipped) (\d{1,9})$", re.MULTILINE)
_UNITTEST = re.compile(r"^Ran (\d{1,9}) tests? in .*\n+((?:OK|FAILED).*)", re.MULTILINE)
_UNITTEST_COUNT = re.compile(r"(?:\(|, )(failures|errors|skipped)=(\d{1,9})")
_NOT_COMPILED = re.compile(r"\[build failed\]|could not compile|error TS\d+:|^SyntaxError:", re.M)
_RESULTS = {
    "pass": "passed",
    **dict.fromkeys(("fail", "failures", "error", "errors"), "failed"),
}


def printed_tally(lines: list[str]) -> Tally | None:
    """Over all the runners that a command hides. None without totals, which `go test` lacks."""
    text = "\n".join(lines)
    said = [(word, n) for line in _TOTALS.findall(text) for n, word in _COUNT.findall(line)]
    said += _NODE.findall(text)
    for ran, ending in _UNITTEST.findall(text):
        others = _UNITTEST_COUNT.findall(ending)
        # Each subtest that fails is counted, so there can be more failures than tests.
        said += [*others, ("passed", max(int(ran) - sum(int(n) for _, n in others), 0))]
    counts: Counter[str] = Counter()
    for word, number in said:
        counts[_RESULTS.get(word, word)] += int(number)
    return Tally(**counts) if counts else None


def did_not_compile(output: str) -> bool:
    """Then no test ran, whatever the exit status suggests."""
    return _NOT_COMPILED.search(output) is not None
