"""The school: its rooms, doors and walls, and the files that describe them."""

from icetable.games.icecool.board.files import Board, bundled, load_board, parse_board

__all__ = ["Board", "bundled", "load_board", "parse_board"]
