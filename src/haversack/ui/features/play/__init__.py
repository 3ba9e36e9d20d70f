"""The pages of the character and its spells, rolling, conditions and rests."""
