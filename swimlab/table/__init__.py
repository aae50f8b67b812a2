"""The game master's scenes: a river, legs, a chase, overboard and turning back."""
