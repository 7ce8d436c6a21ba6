"""A character's sheet, as the terminal and the browser draw it."""

from ..sheet import Gauge, Row, Section, Sheet
from .persona import Persona, most_of
from .system import System


def sheet_of(system: System, persona: Persona) -> Sheet:
    """A player's state holds no secret value, so their sheet of a foe simply lacks it."""
    labels, values = persona.labels, persona.values
    gauges = [_gauge(persona, key) for key in persona.gauges if key in values]
    drawn = {*persona.gauges, *map(most_of, persona.gauges)}
    fields = [
        Row(name, values[key], name)
        for key, name in labels.items()
        if key in values and key not in drawn
    ]
    actions = [Row(it.name, it.summary) for it in system.actions if it.is_among(persona.actions)]
    sections = Section("Fields", tuple(fields)), Section("Actions", tuple(actions))
    so_far = [
        f"{abs(moved)} {labels[key]} {'lost' if moved < 0 else 'gained'}"
        for key, moved in persona.seen.items()
        if moved and key not in values
    ]
    return Sheet(
        persona.name,
        "creature" if persona.guarded else "character",
        ", ".join(so_far),
        tuple(gauges),
        ("taken out" if persona.taken_out else "down",) if persona.down else (),
        tuple(it for it in sections if it.rows),
    )


def _gauge(persona: Persona, key: str) -> Gauge:
    name, most = persona.labels[key], persona.most(key)
    return Gauge(name, persona.number(key), most, name, harm=key in persona.filling)
