"""What the package raises and warns with."""


class RetigraphError(Exception):
    """The command failed, or could not be started."""


class InputError(RetigraphError, ValueError):
    """The input cannot be used. The message says what to change."""


class RetigraphWarning(UserWarning):
    """A note that qualifies a result, such as that some spikes were left out."""
