"""The names of files that store secrets, in a folder or attached to a document."""

import re

_SECRET_NAME = re.compile(
    r".*\.(?:pem|key|p12|pfx|ppk|jks|keystore|kdbx?|gpg|asc|env|ovpn|tfvars|tfstate)"
    r"|id_(?:rsa|dsa|ecdsa|ed25519).*|[._]netrc|shadow|\.?htpasswd|kubeconfig"
    r"|\.env(?:rc|\.(?!example|sample|template|dist).*)|\.(?:npmrc|pypirc|pgpass)"
    r"|wallet\.dat|token\.(?:json|txt)"
    # A list of secrets, and not the code or the prose that deals with them.
    r"|(?:.*[-_. ])?(?:secrets?|credentials?|passwords?|passwd|api[-_ ]?keys?|密码"
    r"|(?:access|auth)[-_ ]tokens?|(?:recovery|backup)[-_ ]codes|service[-_]account)"
    r"(?:[-_.][^.]*\.(?:json|ya?ml|toml|ini)|\.(?:json|ya?ml|toml|ini|cfg|conf|xml|txt|csv"
    r"|xls[xmb]?|ods|db|sqlite3?|png|jpe?g|heic))?"
    r"|(?:my[-_ ])?(?:secrets|credentials|passwords|密码)\.(?:md|docx|odt|rtf|pdf)"
)


def is_secret_name(name: str) -> bool:
    return bool(_SECRET_NAME.fullmatch(name.casefold()))
