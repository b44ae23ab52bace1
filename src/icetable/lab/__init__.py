"""Tournaments and balance reports."""
