"""Dice, odds, clocks and cards, drawn."""
