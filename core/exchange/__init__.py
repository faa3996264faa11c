"""Files that leave and enter the library: Cartable's own, Foundry VTT's, Markdown and CSV."""
