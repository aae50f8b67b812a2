"""Parties and speed tables, in and out."""
