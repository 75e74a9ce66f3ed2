"""Our versions of the packages that bots of other arenas import, for a bot that does not bring them."""
