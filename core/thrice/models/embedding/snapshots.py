"""The one step in which the embedder contacts the Hugging Face Hub."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path

from thrice.errors import ModelUnavailable
from thrice.files import expanded
from thrice.messages import msg
from thrice.models.embedding.child import Worker, WorkerFailed
from thrice.models.embedding.local import find_on_disk
from thrice.models.sources.mirrors import hub_environment
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

_LABEL = msg("Downloading the embedder")


def download(name: str, on_progress: OnProgress, stop: StopSignal) -> str:
    """Returns the name under which the model is found from any folder."""
    folder = find_on_disk(name)
    if folder and expanded(name).is_dir():
        return str(folder)
    remedy = msg("Check the name and the network, or give a folder that holds the model.")
    try:
        _fetch(name, on_progress, stop)
    except WorkerFailed as error:
        # With no network, a copy that is here will do.
        if not folder:
            raise ModelUnavailable(
                msg("{name} cannot be downloaded: {error}.", name=name, error=error), remedy
            ) from error
    if not find_on_disk(name):
        raise ModelUnavailable(msg("{name} holds no safetensors model.", name=name), remedy)
    return name


def _fetch(name: str, on_progress: OnProgress, stop: StopSignal) -> None:
    on_progress(Progress(_LABEL, unit="bytes"))
    with (
        ThreadPoolExecutor(1) as pool,
        closing(Worker("download", name, **hub_environment())) as worker,
    ):
        total = worker.ask(stop)
        finished = pool.submit(worker.ask, stop)
        while not wait([finished], timeout=0.25).done:
            done = _bytes_in_cache(name)
            on_progress(Progress(_LABEL, min(done, total or done), total or None, "bytes"))
        finished.result()


def _bytes_in_cache(name: str) -> int:
    from huggingface_hub import constants

    total = 0
    for blob in Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}").glob("blobs/*"):
        with suppress(OSError):  # it is renamed when it is complete
            total += blob.stat().st_size
    return total
