"""All that knows Numba, and the small functions that compiled rules are built from."""
