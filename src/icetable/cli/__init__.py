"""The `icetable` command, with one file for each subcommand."""
