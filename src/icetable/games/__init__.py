"""The games. Each folder offers one `Game` value, through an entry point."""
