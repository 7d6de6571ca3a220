"""Rounds, and the models that they train."""
