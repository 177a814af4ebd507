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

# Sentences long enough that no method passes them over before it has loaded its models.
_WARM_UP = (
    "The old ferry left the harbour at noon with forty passengers and a load of timber on board. "
    "The captain of the ferry turned back to the harbour because thick fog had hidden the northern rocks. "
    "Harbour officials said that the passengers would travel on another ferry early on the next morning."
)


def summary_cost(method: str, texts: Sequence[str]) -> dict[str, Any]:
    """`seconds` is CPU time once the method's models are loaded; the other costs are the whole process's."""
    cost = python_cost("-m", __name__, method, stdin=json.dumps(list(texts)))
    whole = {"seconds_with_start": cost.cpu_seconds, "megabytes": cost.megabytes}
    return json.loads(cost.output.splitlines()[-1]) | whole


def _measure(method: str, texts: list[str]) -> dict[str, Any]:
    run_method(method, build_topic([_WARM_UP]), Budget(30))
    started = time.process_time()
    summary = run_method(method, build_topic(texts), Budget())
    seconds = time.process_time() - started
    return {"sentences": len(summary.topic.sentences), "seconds": seconds, "notes": summary.notes}


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], json.load(sys.stdin))))
