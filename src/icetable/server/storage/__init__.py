"""The data folder. All the server's SQL is here."""
