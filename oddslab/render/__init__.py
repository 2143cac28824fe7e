"""What every answer shares: the view, and its forms for terminals, pages, CSV and plots."""
