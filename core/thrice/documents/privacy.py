"""Files that nobody expects to be read unasked."""

import re
from pathlib import PurePath

_SECRET_NAME = re.compile(
    r".*\.(?:pem|key|p12|pfx|ppk|jks|keystore|kdbx?|gpg|asc|env|ovpn|tfvars|tfstate)"
    r"|id_(?:rsa|dsa|ecdsa|ed25519).*|_netrc|shadow|htpasswd|kubeconfig"
    r"|wallet\.dat|token\.(?:json|txt)"
    # A list of secrets, and not the code or the prose that deals with them.
    r"|(?:.*[-_. ])?(?:secrets?|credentials?|passwords?|passwd|api[-_ ]?keys?|密码"
    r"|(?:access|auth)[-_ ]tokens?|(?:recovery|backup)[-_ ]codes|service[-_]account)"
    r"(?:[-_.][^.]*\.(?:json|ya?ml|toml|ini)|\.(?:json|ya?ml|toml|ini|cfg|conf|xml|txt|csv|xlsx))?"
    r"|(?:my[-_ ])?(?:secrets|credentials|passwords|密码)\.(?:md|docx|pdf)"
)
_SECRET_TEXT = re.compile(
    r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+[A-Za-z0-9+/:, -]{20}"
    r"|\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|xox[abp]-[0-9]{8,}-[\w-]{10,}"
    r"|sk_live_[A-Za-z0-9]{24,})\b(?<!EXAMPLE)"
)


def is_private(relative_path: PurePath | str) -> bool:
    """Hidden, in a hidden folder, or named like a store of secrets."""
    parts = [part.casefold() for part in PurePath(relative_path).parts if part != ".."]
    return bool(parts) and (
        any(part.startswith(".") for part in parts)
        or not {"secrets", "credentials", "passwords"}.isdisjoint(parts[:-1])
        or bool(_SECRET_NAME.fullmatch(parts[-1]))
    )


def holds_secret(text: str) -> bool:
    """A private key, or an access token of a form that cannot be anything else."""
    return bool(_SECRET_TEXT.search(text))
