"""Where the arena puts things in the sandbox's file system."""

BOT = "/bot"
PACKAGES = f"{BOT}/site-packages"
RUNTIME = "/arena"
ENTRY_NAME = f"{RUNTIME}/entry"
KIT_COPY = f"{BOT}/holdem"


def is_authors(file: str) -> bool:
    return file.startswith(f"{BOT}/") and not file.startswith((f"{PACKAGES}/", f"{KIT_COPY}/"))


def shown(file: str) -> str:
    """The path as the author knows it."""
    return file.removeprefix(f"{BOT}/")
