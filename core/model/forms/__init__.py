"""How a game describes a sheet or a form, and the answers that it is given."""
