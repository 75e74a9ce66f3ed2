"""The exceptions, which have the command line's messages. A bot's faults are data, and raise none."""


class ArenaError(Exception):
    """Something could not be done."""


class InputError(ArenaError, ValueError):
    """An argument or a file is wrong. The command line exits with 2."""


class HostError(ArenaError, RuntimeError):
    """The machine failed, as with a full disk. The command line exits with 3."""


class ArenaWarning(UserWarning):
    """Something that is allowed, but may not be what was meant."""


# Tracebacks then show the names that users import.
for _class in (ArenaError, InputError, HostError, ArenaWarning):
    _class.__module__ = "holdem_arena"
