"""The one rule for what is kept from the model, its scripts, search, the journal and exports."""

from thrice.privacy.masking import Masker, holds_secret, mask_keys, rule_of
from thrice.privacy.paths import Privacy, Reason, is_private

__all__ = ["Masker", "Privacy", "Reason", "holds_secret", "is_private", "mask_keys", "rule_of"]
