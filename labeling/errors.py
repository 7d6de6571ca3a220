from labeling.support.characters import printable


class Refusal(Exception):
    """A request that cannot be met, with a message for the person who made it."""

    def __str__(self) -> str:
        # It may quote anything, and it goes to terminals, logs and the database.
        return printable(super().__str__())


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("The import was cancelled.")
