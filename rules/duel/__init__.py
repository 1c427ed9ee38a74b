"""Gun duels and ordinary ability checks, on the Solar System's Fudge dice."""
