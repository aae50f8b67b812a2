"""A swim told and drawn, for any page."""
