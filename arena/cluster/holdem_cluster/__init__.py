"""Plays a Hold'em arena event on a Dask cluster.

The `arena-cluster` command is the whole public interface.
"""

__version__ = "0.1.0"
