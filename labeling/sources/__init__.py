"""Where edits come from. Plain Python: nothing here knows Django or Winnow's tables."""
