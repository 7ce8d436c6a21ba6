"""A spreadsheet's columns and cells, read by the types of the keys that they stand for."""

import re
import tomllib
from decimal import Decimal
from typing import NamedTuple

from msgspec import inspect

from ...domain.refusal import NotUnderstood, PastLimit
from ...domain.text.decoding import SWITCH, alternatives
from ...domain.text.limits import FILE_NESTING, TEXT_LENGTH
from ...domain.text.names import spelled

Keys = tuple[str | int, ...]
"""The way to a value: keys, and places in lists."""

_SWITCH = SWITCH | {"y": True, "x": True, "1": True, "n": False, "0": False}
_WHOLE = re.compile(r"([+-]?\d{1,18})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"[+-]?\d*[.,]\d+")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d+)?E[+-]\d\d")
_FAILED_FORMULA = re.compile(r"#N/A|#[A-Z][A-Z/0]+[!?]")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[.,' ]\d{3})+")


class Column(NamedTuple):
    keys: Keys
    kinds: list[inspect.Type]
    """What its cells may hold."""


def read_heading(heading: str, entry: inspect.StructType) -> Column:
    """'armour.physical', 'skills.guns' or 'attacks.2.name'."""
    keys: list[str | int] = []
    kinds: list[inspect.Type] = [entry]
    parts = [it.strip() for it in heading.split(".")]
    if len(parts) > FILE_NESTING:
        raise PastLimit(f"Tables and lists nest at most {FILE_NESTING} deep.")
    while parts:
        match next((it for it in kinds if _holds_more(it)), None):
            case inspect.StructType(fields=fields):
                known = {it.encode_name: it.type for it in fields}
                keys.append(key := spelled(parts.pop(0), known, "key"))
                kinds = alternatives(known[key])
            case inspect.DictType(value_type=value):
                kinds = alternatives(value)
                taken = 1 if any(map(_holds_more, kinds)) else len(parts)
                keys.append(".".join(parts[:taken]))
                del parts[:taken]
            case inspect.CollectionType(item_type=item):
                keys.append(int(parts.pop(0)) if re.fullmatch(r"\d{1,4}", parts[0]) else 1)
                kinds = alternatives(item)
            case _:
                raise NotUnderstood(f"{keys[-1]} is one value, and has no {parts[0]!r} in it.")
    return Column(tuple(keys), kinds)


def _holds_more(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType | inspect.DictType | inspect.CollectionType)


def read_cell(text: str, kinds: list[inspect.Type]) -> object:
    """What fits none of the kinds stays text, and is refused as it would be in a TOML file."""
    if len(text) > TEXT_LENGTH:
        raise PastLimit(f"A text has at most {TEXT_LENGTH:,} characters.")
    if _FAILED_FORMULA.fullmatch(text):
        raise NotUnderstood(f"{text} is what a spreadsheet shows for a formula that fails.")
    if text[0] in "[{" and any(map(_holds_more, kinds)):
        try:
            return tomllib.loads(f"cell = {text}")["cell"]
        except (ValueError, RecursionError):
            raise NotUnderstood(f"{text!r} begins as a TOML list or table, but is none.") from None
    if any(map(_is_numeric, kinds)) and (number := _number(text, kinds)) is not None:
        return number
    if any(isinstance(it, inspect.BoolType) for it in kinds):
        # Where text will do, a letter is itself: N may be an alignment.
        free = any(isinstance(it, inspect.StrType) for it in kinds)
        return (SWITCH if free else _SWITCH).get(text.casefold(), text)
    match [it for it in kinds if not isinstance(it, inspect.NoneType)]:
        case [inspect.CollectionType(item_type=item)]:
            inner = alternatives(item)
            between = r"[,;/\n]" if all(map(_is_numeric, inner)) else r"[,;\n]"
            return [read_cell(it.strip(), inner) for it in re.split(between, text) if it.strip()]
        case _:
            return text


def _is_numeric(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.LiteralType):
        return any(type(it) is int for it in kind.values)
    return isinstance(kind, inspect.IntType | inspect.FloatType)


def _number(text: str, kinds: list[inspect.Type]) -> int | float | None:
    digits = " ".join(text.replace("\N{MINUS SIGN}", "-").split())
    if _SCIENTIFIC.fullmatch(digits):
        digits = f"{Decimal(digits.replace(',', '.')).normalize():f}"
    elif _GROUPED.fullmatch(digits):
        if _DECIMAL.fullmatch(digits):
            raise NotUnderstood(
                f"{text!r} could have decimals or thousands. Write it with no mark for thousands."
            )
        digits = re.sub(r"[.,' ]", "", digits)
    if whole := _WHOLE.fullmatch(digits):
        return int(whole[1])
    if _DECIMAL.fullmatch(digits) and any(isinstance(it, inspect.FloatType) for it in kinds):
        return float(digits.replace(",", "."))
    return None
