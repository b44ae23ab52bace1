"""The browser table: rooms, the wire protocol and the store."""
