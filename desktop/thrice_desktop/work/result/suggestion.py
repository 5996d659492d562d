"""The model's opinion of a passage."""

from thrice.agent.loop.review import CODE_ANGLES
from thrice.events import SuggestionMade
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Badge, ElidedLabel, Label, Panel, column, row


class SuggestionCard(Panel):
    def __init__(self, suggestion: SuggestionMade) -> None:
        super().__init__(role="card")
        place = suggestion.path or ""
        if place and suggestion.line:
            place = self.tr("{0}, line {1}").format(place, suggestion.line)
        angle = in_words(suggestion.angle) if suggestion.angle in CODE_ANGLES else suggestion.angle
        about = ElidedLabel(" · ".join(filter(None, [angle, place])), "small")
        quote = Label(suggestion.quote, "muted", wrap=True, selectable=True)
        self.setLayout(
            column(
                row(Badge("lightbulb", self.tr("Suggestion"), "warn"), (about, 1)),
                Panel(column(quote, margins=(8, 0, 0, 0)), role="quote"),
                Label(suggestion.text, wrap=True, selectable=True),
                margins=12,
            )
        )
