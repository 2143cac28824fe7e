"""Playing many rounds, in chunks, and turning their tallies into estimates."""
