"""The journal and the whispers, at the command line."""

from collections.abc import Iterator, Sequence

from ...domain.refusal import NotUnderstood
from ...domain.values.file_tables import PageKind
from ...projections.journal import pages_about
from ...session import JournalPage, Session
from ...session.store.files import write_new
from .drawing import draw_story
from .output import Span, say, say_prose
from .shared_options import DEFAULTS, Common, GameArgument, opened


def journal(
    game: GameArgument, /, *title: str, save: str | None = None, common: Common = DEFAULTS
) -> None:
    """List the pages of the journal, or read some.

    Args:
        title: A page's title or record, or a kind such as "place".
        save: Write the page's picture to this new file.
    """
    with opened(game) as session:
        pages = session.journal(seat=common.seat)
        if title:
            pages = pages_about(pages, " ".join(title))
        if save is not None:
            _save(session, pages, save, common.seat)
        common.show(pages, lambda _: say_prose(_page_lines(pages, whole=bool(title))))


def handout(
    game: GameArgument,
    title: str,
    picture: str,
    /,
    *,
    text: str = "",
    kind: PageKind = "handout",
    id: str | None = None,
    common: Common = DEFAULTS,
) -> None:
    """Prepare a page of the journal with a picture. The command `show TITLE` then hands it out.

    Args:
        picture: A PNG, JPEG, GIF or WebP file of at most 10 MB. The game keeps a copy.
        text: Words to go with it.
        id: Repeating an id returns the first result and does nothing.
    """
    with opened(game) as session:
        result = session.write_page(
            title, text, kind=kind, picture=picture, seat=common.seat, id=id
        )
        common.show(result, lambda _: draw_story(result.story))


def whispers(game: GameArgument, /, *, common: Common = DEFAULTS) -> None:
    """Tell the whispers, secret notes and secret free rolls that this seat has made or heard."""
    with opened(game) as session:
        found = session.whispers(seat=common.seat)
        common.show(found, lambda _: draw_story(found) if found else say("There are none."))


def _save(session: Session, pages: Sequence[JournalPage], path: str, seat: str) -> None:
    pictures = {it.picture for it in pages} - {""}
    if len(pictures) != 1:
        raise NotUnderstood("To save a picture, name one page that has one.")
    write_new(path, session.picture(pictures.pop(), seat=seat).data)


def _page_lines(pages: Sequence[JournalPage], whole: bool) -> Iterator[list[Span]]:
    if not pages:
        yield [("", ""), ("The journal is empty. Type: draft KIND TITLE: TEXT", "")]
    for it in pages:
        yield [(f"{it.record:>4}  ", "dim"), (it.title, "bold"), (f"  [{it.marks()}]", "dim")]
        yield from ([(" " * 6, ""), (line, "")] for line in it.text.splitlines() if whole)
