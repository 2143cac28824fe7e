"""Figures as words, tables, plots, pages and files."""
