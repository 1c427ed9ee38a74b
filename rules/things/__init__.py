"""What the rules of cards, items, conditions, envelopes and signs do."""
