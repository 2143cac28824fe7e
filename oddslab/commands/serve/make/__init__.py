"""Make a game: a form and a text editor, as two views of one file."""
