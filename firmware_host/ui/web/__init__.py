"""The pages that a station serves: the GM console, the players' phones and the television."""
