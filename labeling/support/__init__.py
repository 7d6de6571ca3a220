"""Plumbing that every subject shares: database helpers, locks, limits and the like."""
