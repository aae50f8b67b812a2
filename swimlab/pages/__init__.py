"""The four pages: from a state to markup, with no widgets."""
