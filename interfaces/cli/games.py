"""Starting a game."""

from ...domain.refusal import NotUnderstood
from ...session import Session
from ...session.scenario_files import loading as scenario_files
from .drawing import draw_story, draw_turn
from .output import say_prose
from .shared_options import DEFAULTS, Common


def scenarios(*, common: Common = DEFAULTS) -> None:
    """List the built-in scenarios."""
    found = [
        {"name": it.name, "rules": it.rules.id, "description": it.scenario.description}
        for it in scenario_files.scenarios()
    ]
    width = max(len(it["name"]) for it in found)
    lines = (
        [(f"{it['name']:<{width}}  {it['rules']:<11} ", "cyan"), (it["description"], "")]
        for it in found
    )
    common.show(found, lambda _: say_prose(lines))


def new(
    game: str,
    /,
    *,
    scenario: str | None = None,
    rules: str | None = None,
    seed: str | None = None,
    common: Common = DEFAULTS,
) -> None:
    """Start a game.

    Args:
        game: The file to create, such as friday.radlog. It is never overwritten.
        scenario: A built-in scenario's name, or a TOML file.
        rules: A ruleset, for a game that starts empty.
        seed: Makes the dice reproducible, and so guessable: for tests and studies.
    """
    if scenario is None and rules is None:
        raise NotUnderstood(
            "Add --scenario NAME, or --rules ID for an empty game. `radlog scenarios` lists both."
        )
    # A seat that the game will not have is refused before there is a file.
    if common.seat != DEFAULTS.seat:
        Session.new(None, scenario=scenario, rules=rules).status(seat=common.seat)
    with Session.new(game, scenario=scenario, rules=rules, seed=seed) as session:
        status = session.status(seat=common.seat)
        if not common.json:
            draw_story(session.timeline(seat=common.seat))
        common.show(status, draw_turn)
