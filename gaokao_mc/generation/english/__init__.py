"""Open questions on English passages and knowledge graphs: a first question, and chains of several steps."""
