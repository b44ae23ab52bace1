"""Letting other devices in: over the Wi-Fi, or through a tunnel."""
