"""The players' page, and the GM's page about it. Only a station with phones imports this."""
