"""Diffs, features, models and selection, in plain Python: no Django, database or network."""
