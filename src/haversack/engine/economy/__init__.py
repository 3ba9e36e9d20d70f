"""Prices, coins and trade."""
