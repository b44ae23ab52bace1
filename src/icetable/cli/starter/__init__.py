"""The files that `icetable new` copies, with the game's name in place of this package's."""
