"""The `.cartable` file: its format, its reader and its writer."""
