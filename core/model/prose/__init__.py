"""Users' own words: finding them in a document, cleaning them, and quoting them."""
