"""A result as sentences, tables, JSON and a page."""
