"""Asking a user's own language model, on any OpenAI-compatible server. All but `server` need the llm extra."""
