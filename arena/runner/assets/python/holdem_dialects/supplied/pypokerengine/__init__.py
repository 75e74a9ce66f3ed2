"""What players import from PyPokerEngine, without its dealer and emulator."""
