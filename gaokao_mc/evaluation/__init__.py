"""Answers against keys: accuracy, intervals, ablation and the check of the keys themselves."""
