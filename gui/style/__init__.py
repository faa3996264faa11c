"""Colours, sizes, fonts and style sheets."""
