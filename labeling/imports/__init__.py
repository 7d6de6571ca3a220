"""The ways to fill a pool, a module each, and the jobs that run them."""
