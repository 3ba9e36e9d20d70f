"""Play: rolls, attacks, health, conditions and rests."""
