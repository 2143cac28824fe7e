"""Exact answers for a game file: its states are listed, and `exact.machine` works through them."""
