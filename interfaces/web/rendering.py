"""Templates. Everything that goes into one is escaped, so names and notes stay text."""

from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from litestar import MediaType
from markupsafe import Markup

from ...domain.text.names import counted, listed
from ...domain.text.seats import GM, SPECTATOR
from ...domain.text.syntax import as_word

HTML = MediaType.HTML

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
# Every template has these, and the macros of parts.html.
_shared = cast(dict[str, object], _templates.globals)
_shared.update(GM=GM, SPECTATOR=SPECTATOR, as_word=as_word, counted=counted, listed=listed)
_parts = vars(_templates.get_template("parts.html").module)
_shared.update({name: it for name, it in _parts.items() if isinstance(it, Macro)})


def render(template: str, /, **facts: object) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(facts))
