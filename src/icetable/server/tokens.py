"""The secrets that stand in for accounts. Only their hashes are kept."""

import hashlib
import secrets

TOKEN_BYTES = 24
SHORTEST_TOKEN = 32  # characters: as long as one of ours
TABLE_ID_BYTES = 8  # an id is an invitation, so it cannot be guessed either


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def new_table_id() -> str:
    return secrets.token_hex(TABLE_ID_BYTES)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
