"""Measures of a summary: ROUGE, intervals and significance, readability."""
