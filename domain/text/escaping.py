"""Text that somebody wrote stays text, in a terminal and in a spreadsheet."""

import re

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control codes, lone surrogates, and the marks that reverse the direction of a line."""
UNDECODED = re.compile(r"[\ud800-\udfff]")
"""What Python makes of bytes that are not valid UTF-8."""

# A spreadsheet runs a cell that begins with one of these signs. Some split a row at semicolons.
_FORMULA = re.compile(r"(^|;)(?=\s*[-=+@\uff0d\uff1d\uff0b\uff20])")


def inert(text: str) -> str:
    """The text with each control code spelled out, as \\n or \\x1b."""
    return text if text.isprintable() else CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def never_a_formula(cell: str) -> str:
    """A cell of a CSV file, with the mark that has a spreadsheet show it as text."""
    return _FORMULA.sub(r"\1'", cell)
