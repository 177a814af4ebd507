"""From text to sentences, tokens, term vectors, syntax and entity mentions."""
