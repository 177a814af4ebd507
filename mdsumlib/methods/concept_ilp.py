"""Budgeted maximum coverage as an integer linear program (Gillick and Favre 2009)."""

import numpy as np
from scipy import optimize, sparse

from mdsumlib.methods.highs import quiet_milp

# A limit on nodes, unlike one on time, gives the same answer on every run.
NODE_LIMIT = 2000
UNPROVEN = f"the search stopped after {NODE_LIMIT:,} nodes; this is the best summary that it found"


def best_cover(
    counts: sparse.csr_array, worth: np.ndarray, costs: np.ndarray, limit: int
) -> tuple[list[int], tuple[str, ...]]:
    """The rows of `counts` (sentences by concepts) that are worth most within `limit`, and any notes.

    `worth[k, j]` is gained if the rows hold concept j more than k times, and must not grow with k.
    """
    level, concept = np.nonzero(worth)
    useful = np.flatnonzero((costs <= limit) & (counts @ worth[0] > 0))
    if not len(useful):
        return [], ()
    held = counts[useful].minimum(len(worth))
    credits = sparse.csr_array(
        (np.ones(len(concept)), (concept, np.arange(len(concept)))), shape=(counts.shape[1], len(concept))
    )
    # The variables are one choice per sentence, then one credit per concept and level.
    constraints = sparse.block_array([[-held.T, credits], [sparse.csr_array(costs[None, useful]), None]])
    result = quiet_milp(
        np.r_[np.zeros(len(useful)), -worth[level, concept]],
        integrality=np.r_[np.ones(len(useful)), np.zeros(len(concept))],
        bounds=optimize.Bounds(0, 1),
        constraints=optimize.LinearConstraint(constraints, ub=np.r_[np.zeros(counts.shape[1]), limit]),
        options={"node_limit": NODE_LIMIT, "mip_rel_gap": 0},
    )
    chosen = [] if result.x is None else useful[result.x[: len(useful)] > 0.5].tolist()
    return chosen, () if result.status == 0 else (UNPROVEN,)
