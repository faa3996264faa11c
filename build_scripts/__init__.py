"""Set-up, freezing, the benchmark and screenshots. None of it is installed with the app."""
