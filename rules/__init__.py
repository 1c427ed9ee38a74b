"""The rules core: standard library only, with no I/O, clock or randomness of its own."""
