"""The sheets of people and scenes."""

from collections.abc import Sequence

from ..sheet import Row, Section, Sheet
from .people import BONUS_FIELD, Person, Rival
from .state import Challenge, SceneState
from .terms import ATTRIBUTE_RANKS, SKILL_RANKS


def person_sheet(person: Person) -> Sheet:
    def ranked(ranks: dict[str, int], words: tuple[str, ...]) -> tuple[Row, ...]:
        return tuple(Row(name, f"{n} {words[n]}", name) for name, n in ranks.items())

    bonuses = tuple(Row(name, str(it), name + BONUS_FIELD) for name, it in person.bonuses.items())
    sections = (
        Section("Attributes", ranked(person.attributes, ATTRIBUTE_RANKS)),
        Section("Skills", ranked(person.skills, SKILL_RANKS)),
        Section("Bonuses", bonuses),
    )
    rival = isinstance(person, Rival)
    return Sheet(
        person.name,
        "creature" if rival else "character",
        "rival" if rival else "player character",
        sections=tuple(section for section in sections if section.rows),
    )


def scene_sheet(scene: SceneState) -> Sheet:
    def listing(title: str, challenges: Sequence[Challenge]) -> Section:
        return Section(title, tuple(Row(it.name, it.terms()) for it in challenges))

    def status(who: str) -> str:
        return "up" if who in scene.up() else "waiting" if who in scene.waiting else "done"

    tally = tuple(Row(it.title(), scene.read(it), it) for it in ("successes", "losses", "goal"))
    now = scene.prepared[scene.posed - 1 : scene.posed] or [scene.challenge]
    sections = (
        listing("Challenge", [it for it in now if it and scene.challenge]),
        Section("Tally", tally),
        Section("Turn order", tuple(Row(it, status(it)) for it in scene.party), turn_order=True),
        listing("To come", scene.prepared[scene.posed :]),
    )
    summary = scene.outcome or f"challenge {scene.posed}"
    return Sheet(scene.name, "encounter", summary, sections=tuple(it for it in sections if it.rows))
