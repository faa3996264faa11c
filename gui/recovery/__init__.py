"""Whether work is saved, and getting it back: history, the bin, backups and a damaged library."""
