"""The scripts and styles that we ship."""

from functools import cache
from pathlib import Path

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from markupsafe import Markup

_FOLDER = Path(__file__).with_name("static")
# A page gets its styles as one sheet, which saves a phone a dozen requests.
_STYLES = {
    "table": "base pieces story map controls roster table phone dialogs forms replay past journal",
    "offline": "base pieces map story replay",
    "home": "base desk home",
    "prepare": "base pieces desk prepare",
}


@cache
def shipped() -> dict[str, Markup]:
    """The text of each by its name, so that no request ever names a path."""

    def read(*names: str) -> Markup:
        return Markup("\n".join((_FOLDER / it).read_text(encoding="utf-8") for it in names))

    return {it.name: read(it.name) for it in _FOLDER.glob("*.js")} | {
        f"{page}.css": read(*(f"{it}.css" for it in parts.split()))
        for page, parts in _STYLES.items()
    }


@get("/static/{name:str}", include_in_schema=False)
async def static_file(name: FromPath[str]) -> Response[str]:
    if name not in shipped():
        raise NotFoundException()
    kind = "text/javascript" if name.endswith(".js") else "text/css"
    return Response(shipped()[name], media_type=kind)
