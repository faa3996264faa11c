"""The page for a phone: one HTML file, with no script and nothing to fetch."""
