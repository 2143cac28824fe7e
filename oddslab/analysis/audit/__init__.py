"""Checking what someone says of a game against what its dice do."""
