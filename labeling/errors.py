class Refusal(Exception):
    """A request that cannot be met, with a message for the person who made it."""


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("The import was cancelled.")
