"""The second half of reading YAML: text to values, as a pydantic schema directs."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from game.storage.errors import InputWarning, one_line, unknown
from game.storage.yaml_text import FORMAT_VERSION, Document, Place, normal_name

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_SLOWEST_DISCOUNT = 0.999  # The solver's work grows as 1 / (1 - discount).
_MOST_USEFUL_STEPS = 50_000_000  # For each style.
_NOTHING = ("null", "~", "none")

Caveat = tuple[Place, str]  # A part of a valid file that cannot work as meant, and why.


class MisfitError(ValueError):
    """Raised by a schema's validator, to blame a place below the one being validated."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place


def discount_caveats(discount: float) -> Iterator[Caveat]:
    if discount > _SLOWEST_DISCOUNT:
        yield ("learning", "discount"), f"above {_SLOWEST_DISCOUNT} a build may never finish"


def steps_caveats(steps: int) -> Iterator[Caveat]:
    if steps > _MOST_USEFUL_STEPS:
        cause = f"a build of {steps:,} steps for each style may never finish"
        yield ("learning", "steps_per_style"), f"{cause}; a few million are enough"


def require_known(place: Place, kind: str, name: str | None, known: Iterable[str]) -> None:
    names = list(known)
    if name is not None and name not in names:
        raise MisfitError(place, unknown(kind, name, names))


def _number(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    text = given.strip().replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        raise ValueError(f"the comma in {given!r} is ambiguous; remove it, or write a point")
    text = text.replace(",", ".")
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"expected a number, not {given!r}" if text else "the value is missing")
    return float(text)


def _fraction(given: Any) -> Any:
    if isinstance(given, str) and given.rstrip().endswith("%"):
        return _number(given.rstrip()[:-1]) / 100
    return _number(given)


def _whole(given: Any) -> Any:
    if isinstance(given, str) and re.fullmatch(r"[1-9]\d{0,2}\.000", given.strip()):
        raise ValueError(f"the point in {given!r} is ambiguous; write digits only")
    number = _number(given)
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _name(given: Any) -> Any:
    return normal_name(given) if isinstance(given, str) else given


def _text(given: Any) -> Any:
    """JSON writes an emoji as two escapes, which PyYAML leaves apart."""
    if not isinstance(given, str):
        return given
    return one_line(given.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def listed(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


Whole = Annotated[int, Field(ge=-(10**9), le=10**9), BeforeValidator(_whole)]
Count = Annotated[int, Field(ge=0, le=10**6), BeforeValidator(_whole)]
Positive = Annotated[int, Field(ge=1, le=10**9), BeforeValidator(_whole)]
Amount = Annotated[float, Field(ge=0, le=10**6), BeforeValidator(_fraction)]
Signed = Annotated[float, Field(ge=-(10**6), le=10**6), BeforeValidator(_number)]
Chance = Annotated[float, Field(ge=0, le=1), BeforeValidator(_fraction)]
Name = Annotated[str, Field(min_length=1, max_length=24), BeforeValidator(_name)]
Names = Annotated[list[Name], BeforeValidator(listed)]
Title = Annotated[str, Field(min_length=1, max_length=40), BeforeValidator(_text)]
Text = Annotated[str, BeforeValidator(_text)]  # Longer than a title, and it may be empty.
AnyCase = BeforeValidator(_name)  # For a Literal.


class Section(BaseModel):
    """A mapping with fixed keys."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """With conversions outermost, a key's own bound replaces its type's in a message."""
        for field in cls.model_fields.values():
            field.metadata.sort(key=lambda each: isinstance(each, BeforeValidator))

    @model_validator(mode="before")
    @classmethod
    def _keys_are_known(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        for key in given:
            require_known((key,), "key", key, fields)
        return {
            key: None if fields[key].default is None and _name(value) in _NOTHING else value
            for key, value in given.items()
        }


class File(Section):
    """The top of a file that users write."""

    version: Annotated[Positive, Field(le=FORMAT_VERSION)] = FORMAT_VERSION

    def caveats(self, context: Any) -> Iterator[Caveat]:
        """Each becomes a warning. `context` is what the file was validated against."""
        return iter(())


Schema = TypeVar("Schema", bound=BaseModel)

# By pydantic's type of error. The fields are those of the error's context.
_CAUSES = {
    "missing": "this key is required",
    "model_type": "expected indented `key: value` lines here",
    "dict_type": "expected indented `key: value` lines here",
    "list_type": "expected a list here",
    "string_type": "expected text here; if it has brackets or a colon, put quotes around it",
    "string_too_short": "the value is missing",
    "string_too_long": "past the limit of {max_length} characters",
    "bool_parsing": "expected yes or no",
    "bool_type": "expected yes or no",
    "int_from_float": "expected a whole number",
    "int_type": "expected one whole number here",
    "float_type": "expected one number here",
    "finite_number": "this number is too large",
    "greater_than": "must be above {gt:,.12g}",
    "greater_than_equal": "must be at least {ge:,.12g}",
    "less_than": "must be below {lt:,.12g}",
    "less_than_equal": "must be at most {le:,.12g}",
    "too_short": "too few entries: give at least {min_length}, not {actual_length}",
    "too_long": "past the limit of {max_length} entries",
}


def _cause(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in plain words."""
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "literal_error":
        choices = re.findall(r"'(.*?)'", context["expected"])
        if given and isinstance(given, str):
            return unknown("value", given, choices)
        return f"choose one of: {', '.join(choices)}"
    cause = _CAUSES.get(kind, "this kind of value does not fit here").format_map(context)
    if context.get("le") == 1:
        cause += "; write a percentage with its sign, as in 30%"
    return cause


def nested(place: Place, schema: type[Schema], tree: Any, context: Any = None) -> Schema:
    """Validate the part of a document at `place`, and blame the first fault on its own place."""
    try:
        return schema.model_validate(tree, context=context)
    except ValidationError as errors:
        first = errors.errors()[0]
    place += tuple(part for part in first["loc"] if part != "[key]")
    if cause := first.get("ctx", {}).get("error"):
        raise MisfitError(place + getattr(cause, "place", ()), str(cause))
    raise MisfitError(place, _cause(first))


def validate(document: Document, schema: type[Schema], context: Any = None) -> Schema:
    try:
        understood = nested((), schema, document.tree, context)
    except MisfitError as misfit:
        raise document.error(misfit.place, str(misfit)) from None
    for place, cause in understood.caveats(context) if isinstance(understood, File) else ():
        warnings.warn(document.blame(place, cause), InputWarning, stacklevel=1)
    return understood
