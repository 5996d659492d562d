"""Reading English and Chinese statements and dates, with no model."""
