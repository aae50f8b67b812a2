"""The lesson: its chapters, a swim to play, and worksheets."""
