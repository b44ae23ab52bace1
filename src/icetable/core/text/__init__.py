"""Text that people read and type."""
