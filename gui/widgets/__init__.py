"""Widgets that know nothing of the library: painted ones, and stock ones corrected in one place."""
