"""People whom the server remembers: who they are, their profiles, and their games to take away."""
