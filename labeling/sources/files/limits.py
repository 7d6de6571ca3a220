"""Bounds on what one file may cost, each well above real use."""

# A row may hold two 2 MB page texts, which JSON's escapes can make six times as long.
MAX_LINE = 32 << 20
MAX_JSON_DOCUMENT = 128 << 20
MAX_JSON_DEPTH = 64
MAX_JSON_VALUES = 500_000  # That are parsed at once.
MAX_COLUMNS = 16_384
MAX_ROW = 3 * MAX_LINE
MAX_SEPARATORS = 5_000_000  # In one row, quoted ones included.
MAX_PADDING = 1000  # Empty values that a short row is filled with, on average.
MAX_WORKBOOK = 64 << 20
MAX_UNPACKED_WORKBOOK = 256 << 20
MAX_SHEET_ROWS = 1 << 20
MAX_SHEET_CELLS = 30_000_000
MAX_XML_TAGS = 500_000  # That a parser must hold at once.
