"""What PyInstaller is given, and what goes with its builds."""
