"""The main window, and the table of commands behind its menus and shortcuts."""
