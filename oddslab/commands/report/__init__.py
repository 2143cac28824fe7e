"""Everything, as web pages, Markdown, CSV and plots."""
