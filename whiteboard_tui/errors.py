"""Errors that are shown to a person as they are, without a traceback."""


class WhiteboardError(Exception):
    """Its message names what went wrong, where, and the remedy."""

    exit_status = 2


class InputError(WhiteboardError):
    """A file or a value that we cannot use."""


class RunError(WhiteboardError):
    """The runtime could not run a setup."""

    exit_status = 3


class CodeError(RunError):
    """A setup's own source did not load, or did not finish."""

    exit_status = 2
