"""Getting something back, from its history or from the bin."""
