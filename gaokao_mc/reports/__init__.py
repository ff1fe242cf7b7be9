"""Results as people and programs read them: terminal, JSON, tables, HTML and Word."""
