"""This computer, and whether a model fits it, in the window's language."""

from thrice.models.setup import Fit, Hardware
from thrice_desktop.widgets import size_in_words, translate


def fit_in_words(fit: Fit) -> str:
    return {
        "GPU": translate("Fit", "Fits the GPU (needs about {0})"),
        "split": translate("Fit", "Fits, partly on the GPU (needs about {0})"),
        "CPU": translate("Fit", "Fits in memory (needs about {0})"),
        "too large": translate("Fit", "Too large for this computer (needs about {0})"),
    }[fit.where].format(size_in_words(fit.needed))


def hardware_in_words(hardware: Hardware) -> str:
    memory = size_in_words(hardware.memory)
    gpus = ", ".join(f"{gpu.name} ({size_in_words(gpu.memory)})" for gpu in hardware.gpus)
    if gpus:
        return translate("Fit", "This computer has {0} of memory, and {1}.").format(memory, gpus)
    return translate("Fit", "This computer has {0} of memory. No GPU was found.").format(memory)


def note_in_words(note: str) -> str:
    """A note from the user's own table of models stays as they wrote it."""
    return {
        "Small and quick, for a computer with little memory.": translate(
            "Fit", "Small and quick, for a computer with little memory."
        ),
        "A good balance for most laptops. Speaks many languages.": translate(
            "Fit", "A good balance for most laptops. Speaks many languages."
        ),
        "More capable. Slow without a GPU.": translate("Fit", "More capable. Slow without a GPU."),
        "Reasons before it answers. For a large GPU.": translate(
            "Fit", "Reasons before it answers. For a large GPU."
        ),
        "The strongest here. For a GPU with 24 GB.": translate(
            "Fit", "The strongest here. For a GPU with 24 GB."
        ),
    }.get(note, note)
