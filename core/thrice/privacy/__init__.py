"""The one rule for what is kept from the model, its scripts, search, the journal and exports."""

from thrice.privacy.masking import Masker, mask_keys, rule_of
from thrice.privacy.paths import Privacy, Reason, is_private
from thrice.privacy.secret_forms import holds_secret

__all__ = ["Masker", "Privacy", "Reason", "holds_secret", "is_private", "mask_keys", "rule_of"]
