"""The one error that storage raises."""


class StorageError(Exception):
    """Something could not be read or kept. The message is written for the player."""
