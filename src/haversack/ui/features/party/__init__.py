"""The list of members, and the actions on them."""
