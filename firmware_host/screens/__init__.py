"""Pure functions from a view to a 128×64 picture."""
