"""The report: pages for a browser and in Markdown, with their plots and CSV files."""
