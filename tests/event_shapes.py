"""Note how every event is stored: python tests/event_shapes.py

The frozen games hold most kinds of event, and frozen/shapes/ describes them all, a fact to a line:
what each field may hold, and its default. Facts may be added, but none lost without an upcast.
"""

import re
import sys
from pathlib import Path

import msgspec
from msgspec import NODEFAULT, inspect

from radlog.session.rulesets import ruleset, ruleset_ids
from radlog.session.store.upcasting import current_format

FOLDER = Path(__file__).parent / "frozen" / "shapes"


def stored(rules):
    """A party that comes from another game is stored as the fields of its state classes."""
    return [*rules.events, *rules.aggregates.values()]


def facts(events):
    """Of the events, and of every Struct that they hold."""
    found, waiting, seen = set(), list(inspect.multi_type_info(events)), set()
    while waiting:
        if (struct := waiting.pop()).cls not in seen:
            seen.add(struct.cls)
            found.add(name := _name(struct))
            for field in struct.fields:
                found.update(_of_field(f"{name}.{field.encode_name}", field, waiting))
    return found


def _of_field(path, field, waiting):
    yield from _of_type(path, field.type, waiting)
    if not field.required:
        default = field.default_factory() if field.default is NODEFAULT else field.default
        yield f"{path} = {msgspec.json.encode(default, order='deterministic').decode()}"


def _of_type(path, kind, waiting):
    match kind:
        case inspect.Metadata():
            yield from _of_type(path, kind.type, waiting)
        case inspect.UnionType():
            for member in kind.types:
                yield from _of_type(path, member, waiting)
        case inspect.CollectionType():
            yield from _of_type(f"{path}[]", kind.item_type, waiting)
        case inspect.TupleType():
            for n, item in enumerate(kind.item_types):
                yield from _of_type(f"{path}[{n}/{len(kind.item_types)}]", item, waiting)
        case inspect.NamedTupleType():
            for n, field in enumerate(kind.fields):
                yield from _of_field(f"{path}[{n}/{len(kind.fields)}]", field, waiting)
        case inspect.DictType():
            yield from _of_type(f"{path}[key]", kind.key_type, waiting)
            yield from _of_type(f"{path}[value]", kind.value_type, waiting)
        case inspect.LiteralType():
            yield from (f"{path}: {value!r}" for value in kind.values)
        case inspect.StructType():
            waiting.append(kind)
            yield f"{path}: {_name(kind)}"
        case _:
            yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def _name(struct):
    """A name in brackets is not stored: if its class is renamed, rename it in shapes/ too."""
    return struct.tag or f"({struct.cls.__name__})"


def breaches(then, now):
    """The changes that would stop an old event being read as it was written."""
    lost = [f"no longer {fact}" for fact in then - now]
    optional = {fact.partition(" = ")[0] for fact in now}
    required = [
        f"{field} is new, and has no default"
        for field in _fields(now) - _fields(then) - optional
        if field.partition(".")[0] in then
    ]
    return sorted(lost + required)


def _fields(facts):
    return {found[0] for fact in facts if (found := re.match(r"\S*\.\w+", fact))}


def version(rules):
    return f"format {current_format()}, revision {len(rules.upcasts)}"


def noted(rules):
    """The version that was last noted, and its facts."""
    path = FOLDER / f"{rules.id}.txt"
    heading, *lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else [""]
    return heading, set(lines)


if __name__ == "__main__":
    for rules in map(ruleset, ruleset_ids()):
        (heading, then), now = noted(rules), facts(stored(rules))
        if heading == version(rules) and (found := breaches(then, now)):
            sys.exit("\n".join([f"These changes to {rules.id} need an upcast:", *found]))
        text = "\n".join([version(rules), *sorted(now), ""])
        (FOLDER / f"{rules.id}.txt").write_text(text, encoding="utf-8")
