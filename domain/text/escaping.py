"""Text that somebody wrote stays text: it can neither fake a further line nor steer a terminal."""

import re

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control codes, lone surrogates, and the marks that reverse the direction of a line."""


def inert(text: str) -> str:
    return text if text.isprintable() else CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
