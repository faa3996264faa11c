"""The library: one SQLite file, its history, its backups and its migrations."""
