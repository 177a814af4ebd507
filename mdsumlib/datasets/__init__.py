"""Named corpora and sentence-pair sets, and the embedded sample."""
