"""Going back: history, the bin, backups, and a damaged library."""
