"""Files with a question to a row: the exam format, question banks and benchmarks."""
