"""One module or subpackage per summarizer. See `registry` for the list, `selection` for the convention."""
