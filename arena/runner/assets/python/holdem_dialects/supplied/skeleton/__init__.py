"""The MIT Pokerbots skeleton, for plain heads-up Hold'em."""
