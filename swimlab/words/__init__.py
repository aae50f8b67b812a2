"""Numbers, lengths, times, weights and chances, to and from text."""
