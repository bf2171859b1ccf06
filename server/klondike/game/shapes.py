"""Why a piece of JSON does not fit its struct, in a player's words instead of the decoder's."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from klondike.rules.cards import DECK

_type_info = cache(inspect.type_info)


def misfit(source: bytes | str, shape: Any) -> str:
    """A sentence that names the first wrong field and what it may be. For JSON that the decoder has refused."""
    try:
        value = msgspec.json.decode(source)
    except msgspec.ValidationError:
        return "The JSON holds too large a number."
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return "That is not valid JSON."
    if not isinstance(value, dict):
        return "The JSON must be an object."
    return next(_faults(value, _type_info(shape), ()), "A field is given twice, or is of the wrong kind.")


def _faults(value: Any, kind: inspect.Type, path: tuple[str, ...]) -> Iterator[str]:
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    structs = [each for each in kinds if isinstance(each, inspect.StructType)]
    if structs and isinstance(value, dict):
        yield from _faults_in_struct(value, structs, path)
    elif not any(_fits(value, each) for each in kinds):
        if isinstance(value, str) and any(isinstance(each, inspect.StrType) and not each.min_length for each in kinds):
            # The struct's limit is a loose one: a name or a password has a tighter one of its own.
            yield f"{_field(path)} is too long."
        yield f"{_field(path)} must be {_described(kind)}{_instead(value)}."
    elif isinstance(value, list):
        for items in (each.item_type for each in kinds if isinstance(each, inspect.CollectionType)):
            for number, item in enumerate(value, start=1):
                yield from _faults(item, items, (f"Item {number} of {_field(path)}",))


def _faults_in_struct(
    value: dict[str, Any], structs: Sequence[inspect.StructType], path: tuple[str, ...]
) -> Iterator[str]:
    struct = structs[0]
    if tag_field := struct.tag_field:
        tagged = [each for each in structs if each.tag == value.get(tag_field)]
        if not tagged:
            tags = _either([str(each.tag) for each in structs])
            yield f"{_field((*path, tag_field))} must be {tags}{_instead(value.get(tag_field))}."
            return
        struct = tagged[0]
    for field in struct.fields:
        name = field.encode_name
        if name in value:
            yield from _faults(value[name], field.type, (*path, name))
        elif field.required:
            yield f"{_field((*path, name))} is missing. It must be {_described(field.type)}."


def _field(path: tuple[str, ...]) -> str:
    """Just the field's own name, which is the one that an address or a form shows."""
    if not path[0].startswith("Item "):
        return f"“{path[-1]}”"
    return path[0] + (f": “{path[-1]}”" if path[1:] else "")


def _fits(value: Any, kind: inspect.Type) -> bool:
    match kind:
        case inspect.NoneType():
            return value is None
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.LiteralType():
            return type(value) in (int, str) and value in kind.values
        case inspect.IntType():
            return type(value) is int and _within(value, kind.ge, kind.le)
        case inspect.FloatType():
            return type(value) in (int, float) and _within(value, kind.ge, kind.le)
        case inspect.StrType():
            return isinstance(value, str) and _within(len(value), kind.min_length, kind.max_length)
        case inspect.CollectionType():
            return isinstance(value, list) and _within(len(value), kind.min_length, kind.max_length)
        case inspect.DictType():
            return isinstance(value, dict) and not value  # Any other may be at fault, and is described as a whole.
    return False


def _within(number: float, low: float | None, high: float | None) -> bool:
    return (low is None or number >= low) and (high is None or number <= high)


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType():
            words = (_described(each) for each in kind.types if not isinstance(each, inspect.NoneType))
            return _either(list(dict.fromkeys(words)))
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType():
            return "a card such as AS or TD" if set(kind.values) == set(DECK) else _either([*map(str, kind.values)])
        case inspect.IntType():
            return "a whole number" + _span(kind.ge, kind.le)
        case inspect.FloatType():
            return "a number" + _span(kind.ge, kind.le)
        case inspect.StrType():
            return "text"
        case inspect.CollectionType():
            return "a list" + (f" of at most {kind.max_length:,} items" if kind.max_length else "")
        case inspect.DictType():
            return f"an object of at most {kind.max_length} short names, each with {_described(kind.value_type)}"
        case inspect.StructType():
            names = [kind.tag_field] if kind.tag_field else [field.encode_name for field in kind.fields]
            return "an object with " + _either([f"“{name}”" for name in names])
    return "something else"


def _span(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else f" up to {high:,}"
    return f" from {low:,}" + ("" if high is None else f" to {high:,}")


def _either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]


def _instead(value: Any) -> str:
    """Only a number is quoted, because text may be a password or a stranger's words in a link."""
    return f", not {json.dumps(value)}" if type(value) in (int, float) and abs(value) < 10**15 else ""
