"""What the table and the home page have in common: headers, limits and the form of a refusal."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from litestar import Litestar, Response
from litestar.exceptions import HTTPException
from litestar.types import ControllerRouterHandler
from msgspec import Struct

from ...domain.refusal import AgainstTheRules, NotYourSeat, Refused
from .access import Connection, WebRequest, add_headers
from .static_files import static_file

LARGEST_REQUEST = 1_000_000


class Problem(Struct, omit_defaults=True):
    error: str
    legal: tuple[str, ...]
    played: tuple[int, ...] = ()
    place: str = ""


def application(
    routes: Sequence[ControllerRouterHandler],
    guard: Callable[[Connection, object], None],
    **more: Any,
) -> Litestar:
    return Litestar(
        [static_file, *routes],
        guards=[guard],
        before_send=[add_headers],
        exception_handlers={Exception: _answer_error},
        request_max_body_size=LARGEST_REQUEST,
        logging_config=None,
        debug=False,
        **more,
    )


def _answer_error(_: WebRequest, error: Exception) -> Response[Problem]:
    if isinstance(error, Refused):
        rules = 409 if isinstance(error, AgainstTheRules) else 400
        status = 403 if isinstance(error, NotYourSeat) else rules
        problem = Problem(str(error), error.legal, error.played, error.place)
        return Response(problem, status_code=status)
    if isinstance(error, HTTPException) and error.status_code < 500:
        causes: Any = error.extra or ()
        detail = " ".join(f"{it.get('key', 'data')}: {it['message']}." for it in causes)
        problem = Problem(detail or error.detail, ())
        return Response(problem, status_code=error.status_code, headers=error.headers)
    logging.getLogger("radlog").error("A request failed.", exc_info=error)
    return Response(
        Problem("radlog has a fault. The GM's terminal says more.", ()), status_code=500
    )
