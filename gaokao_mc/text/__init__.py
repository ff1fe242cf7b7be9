"""Sentences, words and what a stem asks."""
