"""A model's repository on Hugging Face."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from thrice.errors import InputError, ModelUnavailable
from thrice.messages import msg
from thrice.models.sources.downloading import DownloadFailed, download, in_brief, unless_stopped
from thrice.models.sources.mirrors import hub_mirror, hub_token
from thrice.models.sources.weights import choose_files, is_gguf_name
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal


@dataclass(frozen=True)
class Repository:
    name: str
    checksums: dict[str, str | None]  # of the files that an import needs

    @property
    def is_gguf(self) -> bool:
        return all(map(is_gguf_name, self.checksums))

    def fetch(self, file: str, folder: Path, on_progress: OnProgress, stop: StopSignal) -> Path:
        """The library's own download starts afresh after an interruption, and cannot be stopped."""
        from huggingface_hub import get_session, hf_hub_url
        from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

        url = hf_hub_url(self.name, file, endpoint=hub_mirror())
        headers, target = build_hf_headers(token=hub_token()), folder / file
        download(get_session(), url, target, self.checksums[file], on_progress, stop, headers)
        return target


def find_repository(name: str, on_progress: OnProgress, stop: StopSignal) -> Repository:
    """Its owner's GGUF edition, if there is one: that is smaller, and every Ollama takes it."""
    on_progress(Progress(msg("Looking for {name} on Hugging Face", name=name)))
    repository = _listed(name, stop)
    if not repository.is_gguf:
        with suppress(ModelUnavailable, DownloadFailed, InputError):
            if (edition := _listed(f"{name}-GGUF", stop)).is_gguf:
                return edition
    return repository


def _listed(repository: str, stop: StopSignal) -> Repository:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub as hub
    from huggingface_hub.errors import RepositoryNotFoundError

    # The library reads its own variable for the endpoint only once.
    listing = hub.HfApi(endpoint=hub_mirror(), token=hub_token()).list_repo_tree(repository)
    try:
        files = unless_stopped(lambda: [f for f in listing if isinstance(f, hub.RepoFile)], stop)
    except RepositoryNotFoundError as error:
        raise ModelUnavailable(
            msg(
                "Hugging Face has no public repository {repository}, and no such folder is here.",
                repository=repository,
            ),
            msg("Check the name. For a gated model, accept its terms and set HF_TOKEN."),
        ) from error
    except Exception as error:
        stop.raise_if_set()
        raise DownloadFailed(
            msg(
                "{repository} is out of reach on Hugging Face: {error}.",
                repository=repository,
                error=in_brief(error),
            ),
            msg("Check the name and the network, choose a mirror, or import a file."),
        ) from error
    checksums = {f.path: f.lfs.sha256 if f.lfs else None for f in files if _is_plain(f.path)}
    return Repository(repository, {n: checksums[n] for n in choose_files(checksums, repository)})


def _is_plain(name: str) -> bool:
    return re.fullmatch(r"\w[\w.+ -]*", name) is not None
