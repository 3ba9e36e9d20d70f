"""Values derived from a character: load, thresholds, speed and armour class."""
