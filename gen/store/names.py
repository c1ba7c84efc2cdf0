"""Turns a user's words into part of a file name that every system accepts."""

import hashlib
import re
import unicodedata

_LONGEST = 40
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def slug(text: str) -> str:
    """Lower-case ASCII words with hyphens, and a short digest if that loses any of the text."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    letters = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    words = "-".join(re.findall(r"[a-z0-9]+", letters))
    lost = any(not c.isascii() and unicodedata.category(c)[0] in "LNS" for c in letters)
    if words and not lost and len(words) <= _LONGEST and not _WINDOWS_DEVICE.fullmatch(words):
        return words
    mark = hashlib.sha256(letters.encode(errors="surrogatepass")).hexdigest()[:8]
    return f"{words[: _LONGEST - len(mark) - 1].rstrip('-')}-{mark}".lstrip("-")
