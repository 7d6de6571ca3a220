"""From a task in the pool to its verdict."""
