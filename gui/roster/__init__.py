"""How characters, pages and search results are listed, and the dialogs that make or rename them."""
