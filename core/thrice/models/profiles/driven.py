"""The profiles of the models that have had a test drive. They hold for every data folder."""

from contextlib import suppress
from pathlib import Path

from thrice.errors import ThriceError
from thrice.models.base import Profile
from thrice.models.serving.model_server import ModelServer
from thrice.settings import StoredChoices, machine_folder


class _Stored(StoredChoices):
    profiles: dict[str, Profile] = {}  # noqa: RUF012


def stored_profile(server: ModelServer, digest: str) -> Profile | None:
    return _read().get(_key(server, digest))


def store_profile(server: ModelServer, digest: str, profile: Profile) -> None:
    _Stored(profiles=_read() | {_key(server, digest): profile}).save(_path())


def _key(server: ModelServer, digest: str) -> str:
    """Much of a profile is the server's doing, so another server or release needs its own."""
    return f"{digest} on {server.endpoint().label} at {server.remote_host() or 'this computer'}"


def _read() -> dict[str, Profile]:
    with suppress(ThriceError):  # a drive makes it again
        return _Stored.load(_path()).profiles
    return {}


def _path() -> Path:
    return machine_folder() / "profiles.json"
