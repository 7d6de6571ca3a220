"""Bounds on what one file may cost, each well above real use."""

# A row may hold two 2 MB page texts, which JSON's escapes can make six times as long.
MAX_LINE = 32 << 20
MAX_JSON_DOCUMENT = 128 << 20
MAX_JSON_DEPTH = 64
MAX_COLUMNS = 16_384
MAX_WORKBOOK = 64 << 20
MAX_UNPACKED_WORKBOOK = 256 << 20
MAX_SHEET_ROWS = 1 << 20
