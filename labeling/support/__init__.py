"""What the rest stands on, and that knows nothing of labeling."""
