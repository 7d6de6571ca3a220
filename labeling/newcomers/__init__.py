"""Newcomers: storing and scoring them, and what mentors see."""
