"""Newcomers: what their edits' scores say of their good faith."""
