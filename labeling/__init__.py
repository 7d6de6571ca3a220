"""The Winnow site."""
