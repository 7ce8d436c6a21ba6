"""The rules in brief, from the game's own file."""

from .state import AnyGame


def primer(game: AnyGame) -> str:
    system = game.system
    if not system.actions:
        return "This game has no written rules. The GM says what is rolled and what comes of it."
    endings = (
        system.initiative and f"Turns go from the highest {system.initiative} down.",
        system.down and f"A character is down when {system.down}.",
        system.won and f"The party wins when {system.won}.",
        system.lost and f"The party loses when {system.lost}.",
    )
    lines = [
        "A turn is one action. A side that has nobody left standing loses.",
        *(it.replace("@", "").replace("_", " ") for it in endings if it),
        "In an action, a bare name is a field of the actor's sheet, and target.name one of the "
        "target's. A roll 'vs' a number must meet or beat it. The actions:",
    ]
    for it in system.actions:
        terms = ", ".join(
            filter(None, (it.target and f"on {it.target}", "no turn" if it.anytime else ""))
        )
        lines.append(f"- {it.name}{terms and f' ({terms})'}: {it.summary}")
    return "\n".join(lines)
