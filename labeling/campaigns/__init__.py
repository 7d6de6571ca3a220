"""A campaign as a whole: its settings, its life, and what comes out of it."""
