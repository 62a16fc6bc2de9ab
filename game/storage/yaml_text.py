"""The first half of reading YAML: bytes to a tree of text, with line numbers.

Scalars stay text, because YAML's own guesses turn `no` into False and `010` into 8. The schema
converts them (`game.storage.schema`).
"""

import codecs
import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from game.storage.errors import InputError

MOST_BYTES = 256_000
MOST_DEPTH = 20
MOST_VALUES = 50_000  # With aliases expanded.

Place = tuple[str | int, ...]


def normal_name(text: str) -> str:
    """Names ignore case, and a space or a hyphen is the same as an underscore."""
    return re.sub(r"[\s-]+", "_", text.strip().lower())


@dataclass
class Document:
    path: Path
    tree: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, cause: str) -> InputError:
        """An error at a place in the tree, or at the nearest place above it that exists."""
        known = place
        while known and known not in self.lines:
            known = known[:-1]
        trail = ".".join(str(part + 1 if isinstance(part, int) else part) for part in place)
        return self.error_at(self.lines.get(known, 1), f"{trail}: {cause}" if trail else cause)

    def error_at(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {line}: {cause}")


def read_document(path: Path) -> Document:
    document = Document(path)
    text = "\n".join(line.rstrip() for line in _read_text(document).splitlines())
    try:
        _check_depth(document, text)
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(document, text, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise document.error_at(line, "this is not text: it holds a control character") from None
    if root is None:
        raise document.error_at(1, "the file is empty")
    document.tree = _TreeBuilder(document).build(root, ())
    if not isinstance(document.tree, dict):
        raise document.error_at(1, "expected lines of the form `key: value`")
    return document


def _read_text(document: Document) -> str:
    try:
        with document.path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{document.path}: cannot be read: {cause}") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{document.path}: larger than the limit of {MOST_BYTES:,} bytes")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _check_depth(document: Document, text: str) -> None:
    """PyYAML composes by recursion, so depth is measured on the flat stream of events first."""
    depth = 0
    for count, event in enumerate(yaml.parse(text, yaml.BaseLoader)):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MOST_DEPTH or count > MOST_VALUES:
            raise _too_large(document, event.start_mark.line + 1 if event.start_mark else 1)


def _too_large(document: Document, line: int) -> InputError:
    limits = f"{MOST_DEPTH} levels of nesting or {MOST_VALUES:,} values, aliases included"
    return document.error_at(line, f"past the limit of {limits}")


def _syntax_error(document: Document, text: str, error: yaml.MarkedYAMLError) -> InputError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if "\t" in "".join(text.splitlines()[line - 1 : line]):
        return document.error_at(line, "YAML does not allow a tab here; use spaces")
    cause = f"not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line + 1 != line:
        cause += f" ({error.context} from line {error.context_mark.line + 1})"
    return document.error_at(line, cause)


class _TreeBuilder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._values = 0

    def build(self, node: yaml.Node, place: Place, depth: int = 0) -> Any:
        self._values += 1
        if self._values > MOST_VALUES or depth > MOST_DEPTH:
            raise _too_large(self._document, _line(node))
        self._document.lines.setdefault(place, _line(node))
        if isinstance(node, yaml.MappingNode):
            self._check_commas(node, [part for pair in node.value for part in pair])
            return self._mapping(node, place, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            self._check_commas(node, node.value)
            return [self.build(item, (*place, n), depth + 1) for n, item in enumerate(node.value)]
        return node.value

    def _mapping(self, node: yaml.MappingNode, place: Place, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for key_node, value in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise self._document.error_at(_line(key_node), "a key must be a plain name")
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
