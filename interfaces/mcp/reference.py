"""What a model can look up: the rules, the commands and, for the GM, creatures and encounters."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from ...domain.common.adventures import outline
from ...domain.common.bestiary import creature_names, creature_sheet
from ...domain.text.escaping import inert
from ...domain.text.names import resolve
from ...domain.text.seats import GM
from ...domain.text.syntax import as_word
from ...playtest.agents.text_view import sheet_lines
from ..command_help import help_on
from .seat import ModelSeat
from .tool import Reply, Tool

_PAGES = Path(__file__).with_name("rules"), Path(__file__).parents[2] / "docs" / "rules"
"""The manual's pages on each system, in an installed wheel and in a checkout."""


class HelpTool(Tool, frozen=True):
    """Learn how a command is typed and what it does, or with no topic the rules in brief."""

    topic: Annotated[str, Meta(description='A verb, such as "add".')] = ""

    def call(self, seat: ModelSeat) -> Reply:
        if self.topic.strip():
            return commands(seat, self.topic)
        lines = _primer(seat).splitlines()
        return Reply(lines, {"primer": lines}) & commands(seat)


class CreaturesTool(Tool, frozen=True):
    """List the creatures that `add` knows, or see the sheet of one."""

    gm_only = True

    name: Annotated[str, Meta(description="A creature of the list.")] = ""

    def call(self, seat: ModelSeat) -> Reply:
        game = seat.session.state(seat=seat.name)
        names = creature_names(game)
        if not self.name.strip():
            return Reply(names or ["This game knows no creatures yet."], {"creatures": names})
        sheet = creature_sheet(game, resolve(self.name, names, "creature"))
        return Reply([*sheet_lines([sheet])], {"sheet": sheet})


class EncountersTool(Tool, frozen=True):
    """List the prepared encounters that wait, each with the text for `act` that begins it."""

    gm_only = True

    def call(self, seat: ModelSeat) -> Reply:
        waiting = [
            {"name": it.name, "outline": outline(it), "act": f"begin {as_word(it.name)}"}
            for it in seat.session.state(seat=seat.name).prepared
        ]
        lines = [f"{it['act']}: {it['outline']}" for it in waiting]
        return Reply(lines or ["No prepared encounter waits."], {"encounters": waiting})


def commands(seat: ModelSeat, topic: str = "") -> Reply:
    lines = [f"{it.usage}: {it.summary}" for it in help_on(seat.session, topic, seat.name)]
    return Reply(lines, {"commands": lines})


class Resource(NamedTuple):
    title: str
    read: Callable[[], str]
    kind: str = "text/plain"


def resources(seat: ModelSeat) -> dict[str, Resource]:
    """By name. The bestiary holds the GM's own creatures, so it is the GM's alone."""
    rules = seat.session.rules
    found = {
        "rules": Resource(f"The rules of {rules.title}", partial(_rules, seat), "text/markdown"),
        "commands": Resource("Every command of this seat", lambda: commands(seat).text),
    }
    for page in _pages(rules.id)[1:]:
        title = f"{rules.title}: {page.stem.removeprefix(f'{rules.id}-')}"
        found[page.name] = Resource(title, partial(page.read_text, "utf-8"), "text/markdown")
    if seat.name == GM:
        found["bestiary"] = Resource("The creatures that `add` knows", partial(_bestiary, seat))
    return found


def _pages(id: str) -> list[Path]:
    """A system's main page comes first. A plug-in has none."""
    for folder in _PAGES:
        if (main := folder / f"{id}.md").is_file():
            return [main, *sorted(folder.glob(f"{id}-*.md"))]
    return []


def _primer(seat: ModelSeat) -> str:
    return seat.session.rules.primer(seat.session.state(seat=seat.name))


def _rules(seat: ModelSeat) -> str:
    brief = "\n\n".join(map(inert, _primer(seat).splitlines()))
    pages = [it.read_text("utf-8") for it in _pages(seat.session.rules.id)[:1]]
    return "\n\n".join(["# The rules in brief", brief, *pages])


def _bestiary(seat: ModelSeat) -> str:
    game = seat.session.state(seat=seat.name)
    sheets = [creature_sheet(game, name) for name in creature_names(game)]
    head = "A number that is rolled for each creature, such as its health, is an example here."
    return Reply([head, "", *sheet_lines(sheets)], {}).text
