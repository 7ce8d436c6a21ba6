"""What the application provides to any handler that names it."""

from litestar.di import NamedDependency
from litestar.params import SkipValidation

from ...playtest.agents.cast import AgentName
from ...session import Session
from .addresses import Address
from .readers import Readers

SeatName = NamedDependency[str]
OpenGame = NamedDependency[Session]
ThePast = NamedDependency[Readers]
"""For work that takes longer as the game grows."""
ServerAddress = NamedDependency[Address]
TheExpert = NamedDependency[SkipValidation[AgentName]]
