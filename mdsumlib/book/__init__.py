"""What the notebooks share: parameters, a cache, evaluation, tables, plots and the run's manifest.

This package serves the book's own chapters; it is not part of the stable interface.
"""
