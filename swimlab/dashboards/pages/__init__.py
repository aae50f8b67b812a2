"""The four dashboards, and the sections of the larger ones."""
