"""SHA-256, for the modules that the window always loads."""


def sha256_of(content: bytes) -> str:
    """In hexadecimal."""
    import hashlib  # Loads OpenSSL, which takes 4 MiB and is seldom needed.

    return hashlib.sha256(content).hexdigest()
