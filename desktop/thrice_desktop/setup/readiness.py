"""How far set-up has got, for the model and the embedder that this window uses."""

from thrice.app import Thrice
from thrice.models.setup import SetupState


def current_state(thrice: Thrice) -> SetupState:
    return thrice.setup.state(thrice.model.name or None, thrice.settings.embedder)
