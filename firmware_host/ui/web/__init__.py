"""The pages that a station serves: the GM console, and the virtual table."""
