"""The one parser of a paper's structure: lines of text in, passages, questions and keys out."""
