"""The one place that reads users' files, however they were saved."""

import codecs
import json
import math
import re
import stat
from pathlib import Path

from gen.errors import DungeonError
from gen.limits import MAX_JSON_COMMENTS, MAX_NESTING, MAX_NUMBER_CHARS

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, document or archive",
    (b"%PDF-",): "a PDF",
    (b"{\\rtf",): "rich text",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Read as Windows-1252, other alphabets give runs of accented letters, and Mac or DOS accents
# give symbols inside words.
_OTHER_ENCODING = re.compile(r"[À-ÖØ-öø-ÿ]{4}|[a-z][ŽŠŒŸÕ‚ƒ„†‡ˆ‰‹›˜¡¢£¤¥³¹¿][a-z]|[a-z]Ž|\ufffd")


def read_text(path: Path, *, limit: int) -> str:
    """The file's text, with "\\n" for every line end. `limit` is in bytes."""
    data = read_bytes(path, limit=limit)
    for starts, what in _NOT_TEXT.items():
        if data.startswith(starts):
            raise DungeonError(f"{path} is {what}, not plain text: save or export it as text.")
    # Old DOS tools end a file with Ctrl-Z, and joined files have marks in the middle.
    text = _decode(data, path).rstrip("\x1a\x00").replace("\ufeff", "")
    text = _COLOUR.sub("", re.sub(r"\r{1,2}\n|\r", "\n", text))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise DungeonError(f"{path}, line {line}: this is not plain text: save it as UTF-8 text.")
    return _unfenced(text)


def _unfenced(text: str) -> str:
    """Text copied from a chat or a web page may come inside a code fence."""
    first, _, rest = text.partition("\n")
    if first.startswith("```") and rest.rstrip().endswith("\n```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def read_bytes(path: Path, *, limit: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise DungeonError(f"{path} is a folder: name a file inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise DungeonError(f"{path} is not an ordinary file: name a saved file.")
        if status.st_size > limit:
            raise DungeonError(f"{path} is too big: use a file of at most {limit:,} bytes.")
        with path.open("rb") as file:
            return file.read(limit)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise DungeonError(f"There is no file {path}: check its name and folder.") from None
    except OSError as error:
        raise DungeonError(
            f"{path} cannot be read ({error.strerror}): check its name and permissions."
        ) from None


def _wide_encoding(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    # With no mark, UTF-16 shows in its zero bytes: many, and all on one side of a pair.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > max(1, len(data) / 50, 5 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode(data: bytes, path: Path) -> str:
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding or _CONTROL.search(data.rstrip(b"\x1a\0").decode("latin-1")):
            raise DungeonError(f"{path} is not a text file: save it as text, in UTF-8.") from None
    # Line by line, since a file that two programs wrote to can hold both encodings.
    lines = enumerate(data.splitlines(keepends=True), 1)
    return "".join(_decode_line(line, f"{path}, line {number}") for number, line in lines)


def _decode_line(line: bytes, place: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        text = line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if _OTHER_ENCODING.search(text):
        raise DungeonError(f"{place}: the letters are in an unknown encoding: save it as UTF-8.")
    return text


_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_ODD_SPACE = r"\xa0\u200b\u202f"
# These patterns take what is harmless in long runs, which keeps the refusal of a vast file quick.
_HARMLESS = r'[^"\[\]{}\dIN-]++|"[^"\\\n]*+"(?!\s*+:)|-?\d{1,20}+(?:\.\d{1,20}+)?+(?![\d.eE+-])'
_TOKEN = re.compile(
    rf"(?:{_HARMLESS})*+"
    rf"(({_STRING})(\s*+:)?|[\[\]{{}}]|-?Infinity|NaN|-?\d[\d.eE+-]*+)?"
)
_UNTIDY = (
    rf'((?:{_STRING}|[^"/{_ODD_SPACE}]++)++)|(?:{_COMMENT}|[\s{_ODD_SPACE}]++)++',
    rf'((?:{_STRING}|[^",]++|,(?!\s*+[\]}}]))++)|,',
)
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)
_MENDS = {
    "Expecting ',' delimiter": "a comma is missing before this, or a quote mark inside text "
    'needs writing as \\"',
    "Expecting ':' delimiter": "put a colon after the field's name",
    "Expecting property name": "put the field's name in double quotes",
    "Expecting value": "put a value here: text in double quotes, a number, true, false or null",
    "Unterminated string": "close the text with a double quote",
    "Invalid control character": "close the text with a double quote on the same line",
    "Invalid \\": "write a backslash inside text as \\\\",
    "Extra data": "there is more after the closing bracket: remove it, or a bracket too many",
}


def read_json(path: Path, *, limit: int) -> object:
    """The file's JSON. Comments and trailing commas are let through."""
    text = read_text(path, limit=limit)
    if not text.strip():
        raise DungeonError(f"{path} is empty: name a file that holds JSON.")
    try:
        return _parse(text, path)
    except json.JSONDecodeError:
        text = _tidy(text)
    try:
        return _parse(text, path)
    except json.JSONDecodeError as error:
        place = f"{path}, line {error.lineno}, column {error.colno}"
        raise DungeonError(f"{place}: not valid JSON: {_mend(error)}.") from None


def _parse(text: str, path: Path) -> object:
    try:
        value = json.loads(
            text, object_pairs_hook=_unique, parse_float=_finite, parse_constant=_finite
        )
    except json.JSONDecodeError:
        raise
    except (ValueError, RecursionError):
        _refuse_bad_token(text, path)
        raise DungeonError(f"{path} is not valid JSON: save it again.") from None
    # Going through the tokens is slow, so it waits for a sign of trouble.
    long_number = b"0" * MAX_NUMBER_CHARS in text.encode().translate(_DIGITS_ALIKE)
    if long_number or re.search(r"\\u[dD][89a-fA-F]", text) or _too_deep(value):
        _refuse_bad_token(text, path)
    return value


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            item
            for held in level
            if isinstance(held, dict | list)
            for item in (held.values() if isinstance(held, dict) else held)
            if isinstance(item, dict | list)
        ]
    return bool(level)


def _refuse_bad_token(text: str, path: Path) -> None:
    names: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token[1] and (fault := _fault(token[1], token[2], bool(token[3]), names)):
            line = text.count("\n", 0, token.start(1)) + 1
            raise DungeonError(f"{path}, line {line}: {fault}.")


def _fault(token: str, string: str | None, is_name: bool, names: list[set[str]]) -> str | None:
    """What is wrong with a token. `names` holds the fields met in each bracket still open."""
    if string:
        word = string[1:-1]
        if "\\" in word and re.search("[\ud800-\udfff]", word := json.loads(string)):
            return "a \\u escape is only half a character: remove it, or type the character"
        if is_name:
            if word in names[-1]:
                return f"the field {word[:40]!r} is given twice: keep one"
            names[-1].add(word)
    elif token in "[{":
        names.append(set())
        if len(names) > MAX_NESTING:
            return f"brackets are nested too deeply: use at most {MAX_NESTING} levels"
    elif token in "]}":
        names.pop()
    else:
        number = re.match(r"-?(Infinity|NaN|\d+(\.\d+)?([eE][+-]?\d+)?)", token)
        if len(token) > MAX_NUMBER_CHARS or (number and not math.isfinite(float(number[0]))):
            return f"{token[:20]} is not a usable number: write an ordinary one"
    return None


def _tidy(text: str) -> str:
    """The text with comments, odd spaces and trailing commas blanked, so that lines stay put."""

    def blank(match: re.Match[str]) -> str:
        if match[1]:
            return match[1].replace("\t", " ")
        return "\n".join([" " * len(line) for line in match[0].split("\n")])

    for pattern in _UNTIDY:  # Kept and blanked runs take turns.
        text = re.sub(pattern, blank, text, count=2 * MAX_JSON_COMMENTS + 1)
    return text


def _mend(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    before = error.doc[: error.pos].rpartition("\n")[2].rstrip(", ")
    if not rest.strip():
        return "the file stops short: close its brackets, or save it again"
    if rest[0] in "“”„‘’" or (before.endswith("”") and rest[0] == "\n"):
        return 'change the curly quotes to straight ones (")'
    if rest[0] == "'":
        return "change the single quotes to double ones"
    if not error.doc[: error.pos].strip():
        return "the file should start with {, so check that it is the right one"
    return next((mend for start, mend in _MENDS.items() if error.msg.startswith(start)), error.msg)
