"""The four pages together: their frame, links, widgets, the command and the server."""
