"""The search problem, free of text: candidates, the terms they hold, and what each use of a term is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

# A sentence with a fault keeps this share of its gain, so it is used only when nothing else will do.
FAULT_DISCOUNT = 0.1


@dataclass(frozen=True, eq=False)
class Problem:
    counts: sparse.csr_array  # [candidate, term]
    worth: np.ndarray  # [term, k]: the expected hits of its (k + 1)-th use; falls with k
    costs: np.ndarray
    bonus: np.ndarray  # added to a candidate's gain
    limit: int
    conflicts: np.ndarray  # [candidate, candidate]: at most one of the two; true on the diagonal
    faulty: np.ndarray
    openers: np.ndarray  # coming first is a fault for any other candidate
    needs: np.ndarray  # [candidate, name or antecedent]: a fault unless an earlier candidate gives it
    gives: np.ndarray

    def value(self, chosen: Sequence[int]) -> float:
        """The expected clipped hits of a set of candidates, with their bonuses and no regard to faults."""
        rows = np.array(chosen, dtype=int)
        uses = self.counts[rows].sum(axis=0)
        return float(
            self.worth[uses[:, None] > np.arange(self.worth.shape[1])].sum() + self.bonus[rows].sum()
        )
