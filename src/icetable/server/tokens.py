"""The secrets that stand in for accounts. Only their hashes are kept."""

import hashlib
import secrets

from icetable.core.text.words import normalized

TOKEN_BYTES, SALT_BYTES = 24, 16
SHORTEST_TOKEN = 32  # characters: as long as one of ours


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def is_same(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), known.encode())


def password_hash(password: str, salt: str = "") -> str:
    """With its salt in front, which is new unless one is given. It takes some 50 ms."""
    salt, typed = salt or secrets.token_hex(SALT_BYTES), normalized(password)
    key = hashlib.scrypt(typed.encode(errors="replace"), salt=salt.encode(), n=2**14, r=8, p=1)
    return f"{salt}:{key.hex()}"


def is_password(given: str, known: str) -> bool:
    return is_same(password_hash(given, salt=known.partition(":")[0]), known)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
