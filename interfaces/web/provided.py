"""What the application provides to any handler that names it."""

from litestar.di import NamedDependency

from ...session import Session
from .addresses import Address

SeatName = NamedDependency[str]
OpenGame = NamedDependency[Session]
ServerAddress = NamedDependency[Address]
