"""What every layer needs: errors, wording, numbers, files and progress."""
