"""Names that a player's file often imports for a trial game of its own, which the arena does not run."""

from typing import NoReturn


def start_poker(*args: object, **options: object) -> NoReturn:
    raise RuntimeError('the arena deals the games; put the trial game under `if __name__ == "__main__":`')


setup_config = start_poker
