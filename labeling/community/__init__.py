"""People: how they get in, what they have done, and how they leave."""
