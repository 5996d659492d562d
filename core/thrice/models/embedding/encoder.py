"""The child process that runs a sentence-transformers model, or downloads one.

Importing torch holds the interpreter lock for long stretches, which would freeze a window. Here it
harms nobody, and a stop can end it at once. The standard streams carry pickles.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from typing import Any

from thrice.messages import msg
from thrice.models.heap import release_free_memory

MAX_TOKENS = 512
_BATCH_TOKENS = 2048  # bounds the memory of one forward pass
_DLL_NOT_LOADED = (126, 1114)
_RUNTIME = msg("install it from https://aka.ms/vs/17/release/vc_redist.x64.exe")
_NEEDED_FILES = ["*.json", "*.safetensors", "*.txt", "*.model"]


def download(name: str) -> Iterator[Any]:
    """Yields the size in bytes, if the Hub tells it, and then the folder."""
    from huggingface_hub import snapshot_download

    wanted: dict[str, Any] = {
        "allow_patterns": _NEEDED_FILES,
        "ignore_patterns": ["onnx/*", "openvino/*"],
        "token": False,
    }
    try:
        yield sum(file.file_size for file in snapshot_download(name, dry_run=True, **wanted))
    except Exception:  # the download itself will say what is wrong
        yield None
    yield snapshot_download(name, **wanted)


def embed(folder: str) -> Iterator[Any]:
    """Yields once when the model is loaded, and then the vectors for each request."""
    model = load(folder)
    release_free_memory()
    yield None
    while True:
        try:
            texts, query = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        longest = min(MAX_TOKENS, max(len(text.encode()) for text in texts) // 3 + 4)
        encode = model.encode_query if query else model.encode_document
        yield encode(texts, batch_size=min(32, _BATCH_TOKENS // longest), show_progress_bar=False)
        if not query:
            release_free_memory()


def load(folder: str) -> Any:
    try:
        import torch
    except OSError as error:
        if getattr(error, "winerror", None) in _DLL_NOT_LOADED:
            raise OSError(
                msg("PyTorch needs the Visual C++ runtime: {url}", url=_RUNTIME)
            ) from error
        raise
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(folder, device="cpu", local_files_only=True)  # the GPU is Ollama's
    model.max_seq_length = min(model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
    # bfloat16 is three times as fast where the CPU has it, and far slower where it has not.
    features: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    if not (features.get("avx512_bf16") and model.dtype == torch.bfloat16):
        widen(model)
    return model


def widen(model: Any) -> None:
    """Compute in float32. The vocabulary, most of the weights, is widened only as it is used."""
    import torch

    for module in model.modules():
        if isinstance(module, torch.nn.Embedding):
            module.register_forward_hook(lambda _module, _inputs, output: output.float())
        else:
            for weights in module.parameters(recurse=False):
                weights.data = weights.data.float()


def main(job: str, target: str) -> None:
    # Whatever a library prints must not land among the replies.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        try:
            for reply in {"download": download, "embed": embed}[job](target):
                pickle.dump((reply, None), replies)
                replies.flush()
        except Exception as error:
            summary = str(error).strip().partition("\n")[0][:300].rstrip(".")
            pickle.dump((None, f"{type(error).__name__}: {summary}"), replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
