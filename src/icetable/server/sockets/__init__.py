"""The open tables, and the pages that are connected to them."""
