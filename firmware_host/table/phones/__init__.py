"""Players' phones as seats of the table. A station without them imports none of this."""
