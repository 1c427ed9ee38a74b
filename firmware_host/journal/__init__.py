"""The journal: what was played, and the characters that follow from it."""
