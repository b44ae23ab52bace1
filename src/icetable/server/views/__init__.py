"""What a page is shown. Everything about a game that leaves the server is built here."""
