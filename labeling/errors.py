class Refusal(Exception):
    """A request that cannot be met, with a message for the person who made it."""
