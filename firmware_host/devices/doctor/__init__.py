"""`standoff doctor`: finds a station's parts, and tells the builder which wire is wrong."""
