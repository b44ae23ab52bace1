"""The secrets that stand in for accounts. Only their hashes are kept."""

import hashlib
import secrets

TOKEN_BYTES = 24
SHORTEST_TOKEN = 32  # characters: as long as one of ours


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
