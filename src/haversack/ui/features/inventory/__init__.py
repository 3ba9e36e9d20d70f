"""The slots and lists of the current character, the item inspector, and the actions on items."""
