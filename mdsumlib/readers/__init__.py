"""Users' files, as Documents."""
