"""Rock, paper, scissors, for marbles: the smallest rule system, and the pattern for another."""
