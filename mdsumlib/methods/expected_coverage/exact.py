"""The same objective as an integer program, to measure how much the beam search leaves behind."""

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint

from mdsumlib.methods.expected_coverage.problem import Problem
from mdsumlib.methods.highs import quiet_milp


def solve_exactly(problem: Problem) -> list[int]:
    """The set with the largest `problem.value` within the limit, free of conflicts but not of faults."""
    candidates, terms = problem.counts.shape
    # One variable per use of a term. Worth falls with k, so the uses fill in order and may be continuous.
    term, k = np.nonzero(problem.worth)
    uses = sparse.csr_array((np.ones(len(term)), (term, np.arange(len(term)))), (terms, len(term)))
    first, second = np.nonzero(np.triu(problem.conflicts, 1))
    identity = sparse.eye_array(candidates, format="csr")
    rows = [
        [-problem.counts.T, uses],
        [problem.costs[None, :], None],
        [identity[first] + identity[second], None],
    ]
    upper = np.concatenate([np.zeros(terms), [problem.limit], np.ones(len(first))])
    result = quiet_milp(
        -np.concatenate([problem.bonus, problem.worth[term, k]]),
        constraints=LinearConstraint(sparse.block_array(rows, format="csr"), ub=upper),
        integrality=np.arange(candidates + len(term)) < candidates,
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    return np.flatnonzero(result.x[:candidates] > 0.5).tolist()
