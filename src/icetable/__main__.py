"""`python -m icetable` is the `icetable` command."""

from icetable.cli.main import main

main()
