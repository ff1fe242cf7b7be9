"""New questions from a passage."""
