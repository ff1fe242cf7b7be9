"""How hard a text or a question is, and what a text says, how and why."""
