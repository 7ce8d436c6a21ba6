"""The JSON API. Each handler's docstring is its OpenAPI description."""

from litestar import Router

from . import links, playing, reading

ROUTES = Router("/api", route_handlers=[*playing.HANDLERS, *reading.HANDLERS, *links.HANDLERS])
