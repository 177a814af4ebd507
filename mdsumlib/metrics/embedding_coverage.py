"""Coverage of the references by meaning: a check on ROUGE that counts no words."""

from collections.abc import Sequence

import numpy as np


def embedding_coverage(summary: np.ndarray, references: Sequence[np.ndarray]) -> float:
    """The mean over references of each one's mean cosine from a sentence to its nearest in the summary.

    Rows are unit-length sentence vectors, from any encoder.
    """
    if not len(summary):
        return 0.0
    return float(np.mean([(reference @ summary.T).max(axis=1).mean() for reference in references]))
