"""The benchmark: `python3 build_scripts/tasks.py bench`. docs/speed.md gives the method."""
