"""The rule, its file and its results. It needs only `words` and numpy."""
