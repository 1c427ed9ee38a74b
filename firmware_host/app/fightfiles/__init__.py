"""Fight files: every choice of one fight or duel, played through the rules core."""
