"""The rule itself. Distances are in hexes, times in rounds."""
