"""What one summary costs, from raw text, in a process of its own."""

import json
import sys
import time
from collections.abc import Sequence
from typing import Any

from mdsumlib.book.process_cost import python_cost
from mdsumlib.methods.runner import run_method
from mdsumlib.methods.selection import Budget
from mdsumlib.text.sentences import build_topic

_WARM_UP = "The ferry left the harbour at noon. The ferry came back to the harbour at night. Fog came down."


def summary_cost(method: str, texts: Sequence[str]) -> dict[str, Any]:
    """`seconds` is CPU time once the method's models are loaded; the other costs are the whole process's."""
    cost = python_cost("-m", __name__, method, stdin=json.dumps(list(texts)))
    whole = {"seconds_with_start": cost.cpu_seconds, "megabytes": cost.megabytes}
    return json.loads(cost.output.splitlines()[-1]) | whole


def _measure(method: str, texts: list[str]) -> dict[str, Any]:
    run_method(method, build_topic([_WARM_UP]), Budget(12))
    started = time.process_time()
    summary = run_method(method, build_topic(texts), Budget())
    seconds = time.process_time() - started
    return {"sentences": len(summary.topic.sentences), "seconds": seconds, "notes": summary.notes}


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], json.load(sys.stdin))))
