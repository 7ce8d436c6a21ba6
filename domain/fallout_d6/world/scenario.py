"""A scenario, or a file of the GM's own skills, gear and creatures."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import field

from ...kit.spawning import seats_of
from ...refusal import AgainstTheRules
from ...scenario import Scenario, Step, each_entry, emitting, sealing
from ...text.decoding import at
from ...text.names import known_as, require_distinct
from ..characters.arriving import EnemyEntry, HeroEntry, VehicleEntry
from ..characters.entries import CreatureEntry
from ..events.arrivals import CreatureDefined, GearDefined, SkillDefined
from ..events.combat import VisibilityChanged
from ..gear.catalogue import Few, GearEntry, Many
from ..state.skills import Skill
from ..state.wasteland import Visibility, Wasteland
from .hazards import HazardEntry


class FalloutScenario(Scenario, frozen=True, kw_only=True):
    SHOWN = (
        "creatures.species",
        "creatures.anatomy",
        "creatures.gear",  # Only the name of the weapon in hand, and of power armour.
        "enemies.creature",
        "enemies.position",
        "enemies.cover",
    )
    RULE_KEYS = {"skills": True}

    visibility: Visibility | None = None
    skills: Annotated[dict[str, Skill], Many] = field(default_factory=dict[str, Skill])
    gear: Annotated[tuple[GearEntry, ...], Many] = ()
    creatures: Annotated[tuple[CreatureEntry, ...], Many] = ()
    characters: Annotated[tuple[HeroEntry, ...], Few] = ()
    enemies: Annotated[tuple[EnemyEntry, ...], Few] = ()
    vehicles: Annotated[tuple[VehicleEntry, ...], Few] = ()
    hazards: Annotated[tuple[HazardEntry, ...], Few] = ()

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        yield from self._definitions(game)
        if self.visibility:
            yield emitting(VisibilityChanged(self.visibility))
        yield from each_entry("characters", self.characters, lambda it: it.arrivals(game))
        yield from each_entry("vehicles", self.vehicles, lambda it: [emitting(it.arrival(game))])
        yield from each_entry("hazards", self.hazards, lambda it: [sealing(it.placing(game))])
        yield from each_entry("enemies", self.enemies, lambda it: it.arrivals(game))

    def _definitions(self, game: Wasteland) -> Iterator[Step]:
        require_distinct(self.skills, "skill")
        require_distinct([it.name for it in self.gear], "item")
        require_distinct([it.name for it in self.creatures], "creature")
        for name, skill in self.skills.items():
            with at(f"skills.{name}"):
                if ":" in name:
                    raise AgainstTheRules(
                        f"A colon marks a specialisation, so {name!r} cannot be a skill."
                    )
                yield emitting(SkillDefined(known_as(name, game.all_skills()), skill))
        skills = game.all_skills()
        yield from each_entry("gear", self.gear, lambda it: [sealing(GearDefined(it.item(skills)))])
        yield from each_entry(
            "creatures", self.creatures, lambda it: [sealing(CreatureDefined(it.build(game)))]
        )

    def players(self) -> Mapping[str, str]:
        return seats_of(self.characters)
