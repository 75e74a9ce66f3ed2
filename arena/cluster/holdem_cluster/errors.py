"""Why a run stops, with the exit statuses of `arena`."""


class Failure(Exception):
    """A machine or the network failed, so trying again may help."""

    status = 3


class BadInput(Failure):
    """An argument, a file or an installation is wrong."""

    status = 2
