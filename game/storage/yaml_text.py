"""The first half of reading YAML: bytes to a tree of text, with line numbers.

Scalars stay text, because YAML's own guesses turn `no` into False and `010` into 8. The schema
converts them (`game.storage.schema`).
"""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from game.storage.errors import InputError, one_line, refuse_newer
from game.storage.reading import read_whole

FORMAT_VERSION = 1
MOST_BYTES = 256_000  # Of the file, and of its text with aliases expanded.
MOST_DEPTH = 20
MOST_VALUES = 10_000  # With aliases expanded.

_LONGEST_CAUSE = 400
# YAML takes no no-break space for a space, and refuses the five codes that Windows-1252 leaves out.
_STAND_INS = str.maketrans("\xa0\x81\x8d\x8f\x90\x9d", " " + "\N{REPLACEMENT CHARACTER}" * 5)

Place = tuple[str | int, ...]


def normal_name(text: str) -> str:
    """Names ignore case, and a space or a hyphen is the same as an underscore."""
    return re.sub(r"[\s-]+", "_", one_line(text).strip().lower())


@dataclass
class Document:
    path: Path
    tree: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, cause: str) -> InputError:
        return InputError(self.blame(place, cause))

    def blame(self, place: Place, cause: str) -> str:
        """A message for a place in the tree, or for the nearest place above it that exists."""
        known = place
        while known and known not in self.lines:
            known = known[:-1]
        trail = ".".join(str(part + 1 if isinstance(part, int) else part) for part in place)
        return str(self.error_at(self.lines.get(known, 1), f"{trail}: {cause}" if trail else cause))

    def error_at(self, line: int, cause: str) -> InputError:
        if len(cause) > _LONGEST_CAUSE:
            cause = f"{cause[: _LONGEST_CAUSE // 2]}...{cause[-_LONGEST_CAUSE // 2 :]}"
        return InputError(one_line(f"{self.path}, line {line}: {cause}"))


def read_document(path: Path) -> Document:
    document = Document(path)
    lines = [line.rstrip() for line in _read_text(path).splitlines()]
    root = _compose(path, "\n".join(lines))
    if root is None:
        raise document.error_at(1, "the file is empty")
    _require_not_newer(path, root)
    document.tree = _TreeBuilder(document, lines).build(root, ())
    if not isinstance(document.tree, dict):
        raise document.error_at(1, "expected lines of the form `key: value`")
    return document


def _read_text(path: Path) -> str:
    import ftfy  # It is slow to import, and the menu reads no YAML.

    try:
        text, _encoding = ftfy.guess_bytes(read_whole(path, MOST_BYTES))
    except UnicodeDecodeError:
        raise Document(path).error_at(1, "this is not text; save the file as UTF-8") from None
    return unicodedata.normalize("NFC", text.removeprefix("\N{BOM}")).translate(_STAND_INS)


class _Composer(yaml.BaseLoader):
    """Stops at the limit of values, since PyYAML takes seconds over a file that is full of them."""

    values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.values += 1
        if self.values > MOST_VALUES:
            raise _TooManyValuesError
        return super().compose_node(parent, index)


class _TooManyValuesError(Exception):
    pass


@lru_cache(maxsize=32)
def _compose(path: Path, text: str) -> yaml.Node | None:
    """This is the slow part, and the menu and the commands read a file several times."""
    document, lines = Document(path), text.split("\n")
    try:
        composer = _Composer(text)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        cause = "this is not text: it holds a control character; save the file as UTF-8"
        raise document.error_at(line, cause) from None
    try:
        return composer.get_single_node()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(document, lines, error) from None
    except (RecursionError, _TooManyValuesError):
        raise _too_large(document, composer.line + 1) from None
    except (ValueError, OverflowError):  # PyYAML trusts the number in an escape or a directive.
        raise document.error_at(composer.line + 1, "not valid YAML: a code is too large") from None


def _require_not_newer(path: Path, root: yaml.Node) -> None:
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        is_plain = isinstance(key.value, str) and isinstance(value.value, str)
        if is_plain and normal_name(key.value[:80]) == "version":
            refuse_newer(f"{path}, line {_line(key)}", "file", value.value, FORMAT_VERSION)


def _too_large(document: Document, line: int) -> InputError:
    limits = f"{MOST_DEPTH} levels of nesting, {MOST_VALUES:,} values or {MOST_BYTES:,} characters"
    return document.error_at(line, f"past the limit of {limits}, aliases included")


def _syntax_error(document: Document, lines: list[str], error: yaml.MarkedYAMLError) -> InputError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    typed = "".join(lines[line - 1 : line])
    if "\t" in typed:
        return document.error_at(line, "YAML does not allow a tab here; use spaces")
    if typed.startswith("```"):
        return document.error_at(line, "this is a Markdown code fence; remove the line")
    cause = f"not valid YAML: {error.problem}"
    if error.problem == "mapping values are not allowed here":
        cause += "; check the indentation, and put quotes around text that holds a colon"
    if error.context_mark and error.context_mark.line + 1 != line:
        cause += f" ({error.context} from line {error.context_mark.line + 1})"
    return document.error_at(line, cause)


class _TreeBuilder:
    """Expands aliases within the limits, and catches the slips that YAML would misread."""

    def __init__(self, document: Document, lines: list[str]) -> None:
        self._document, self._lines = document, lines
        self._values = self._characters = 0

    def build(self, node: yaml.Node, place: Place, depth: int = 0) -> Any:
        self._admit(node, depth)
        self._document.lines.setdefault(place, _line(node))
        if isinstance(node, yaml.MappingNode):
            self._check_commas(node, [part for pair in node.value for part in pair])
            return self._mapping(node, place, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            self._check_commas(node, node.value)
            return [self.build(item, (*place, n), depth + 1) for n, item in enumerate(node.value)]
        if node.start_mark.line != node.end_mark.line:
            self._note_rows(node, place)
        return node.value

    def _admit(self, node: yaml.Node, depth: int) -> None:
        self._values += 1
        self._characters += len(node.value) if isinstance(node.value, str) else 0
        if self._values > MOST_VALUES or self._characters > MOST_BYTES or depth > MOST_DEPTH:
            raise _too_large(self._document, _line(node))
        if node.tag.startswith("!"):
            cause = "YAML drops a word that starts with `!`; put quotes around the text"
            raise self._document.error_at(_line(node), cause)

    def _note_rows(self, node: Any, place: Place) -> None:
        """Text of several lines, such as a map. Each row of a `|` block is a place."""
        first, last = node.start_mark.line, node.end_mark.line
        if node.style == "|":
            rows = [first + 2 + n for n, row in enumerate(node.value.split("\n")) if row.strip()]
            self._document.lines |= {(*place, n): line for n, line in enumerate(rows)}
        elif node.style is None:
            for number in (first - 1, last + 1):
                beside = "".join(self._lines[number : number + 1])
                if re.fullmatch(r" +#\S+", beside) and len(beside) == len(self._lines[last]):
                    cause = "YAML reads a row that starts with `#` as a comment; use another mark"
                    raise self._document.error_at(number + 1, cause)

    def _mapping(self, node: yaml.MappingNode, place: Place, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for key_node, value in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise self._document.error_at(_line(key_node), "a key must be a plain name")
            self._admit(key_node, depth)
            key, line = normal_name(key_node.value), _line(key_node)
            if ":" in key and not value.value:
                raise self._document.error_at(line, f"put a space after the colon in {key!r}")
            if key in lines:
                cause = f"{key!r} is given twice, here and on line {lines[key]}"
                raise self._document.error_at(line, cause)
            lines[key] = self._document.lines[*place, key] = line
            if key != "<<":
                own[key] = self.build(value, (*place, key), depth)
                continue
            for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                if not isinstance(source, yaml.MappingNode):
                    raise self._document.error_at(line, "`<<` can only merge keys and values")
                merged = self.build(source, place, depth) | merged
        return merged | own

    def _check_commas(self, node: yaml.CollectionNode, parts: list[yaml.Node]) -> None:
        """Inside brackets YAML splits `0,5` in two, which is rarely what was meant."""
        for left, right in pairwise(parts):
            if not (
                node.flow_style and isinstance(left.value, str) and isinstance(right.value, str)
            ):
                continue
            touching = right.start_mark.index == left.end_mark.index + 1
            if touching and left.value[-1:].isdigit() and right.value[:1].isdigit():
                raise self._document.error_at(
                    _line(left),
                    f"the comma in `{left.value},{right.value}` is ambiguous inside brackets; "
                    "write a decimal point, or put a space after the comma",
                )


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
