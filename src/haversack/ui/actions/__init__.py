"""The actions of the window. Features bind their handlers by ActionId."""
