"""What can end a run of matches early."""


class Stopped(Exception):
    """Raised in the thread that waits for matches, once another has asked it to stop."""


class ClusterError(Exception):
    """The cluster cannot be reached, or has no worker that may play. The message says which."""
