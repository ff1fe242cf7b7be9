"""How large an input may be. Each limit is far above real use."""

MB = 1 << 20

DOCUMENT_BYTES = 200 * MB
"""A Word or PDF file, pictures included."""
TEXT_BYTES = 20 * MB
"""A .txt or .md file."""
JSON_BYTES = 200 * MB
"""A .json file, which is read whole. JSON Lines and CSV are streamed and may have any size."""
UNPACKED_DOCUMENT_BYTES = 100 * MB
"""The text parts of a .docx, unpacked."""
UNPACKED_WORKBOOK_BYTES = 2048 * MB
PAGES = 2_000
LINE_CHARACTERS = 5_000_000
"""A line of JSON Lines or CSV."""
PASSAGE_CHARACTERS = 100_000
"""The passage of a question."""
ARTICLE_CHARACTERS = 5_000_000
"""The text of a whole document."""
DOCUMENT_LINES = 200_000
OPTION_CHARACTERS = 5_000
"""A stem or an option."""
OPTIONS = 10
