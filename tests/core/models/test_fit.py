"""GPUs, the memory that a model needs, and the model and window that suit a computer."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from thrice.errors import InputError
from thrice.models.fit.gpus import Gpu, amd_gpus, logged_gpus, nvidia_gpus, windows_gpus
from thrice.models.fit.hardware import GB, Hardware, memory_needed
from thrice.models.fit.recommending import recommend
from thrice.settings import machine_folder

LOGGED = 'level=INFO msg="inference compute" id=0 library={} description="{}" type={} total="{}"\n'


@pytest.mark.parametrize(
    ("hardware", "name", "where"),
    [
        (Hardware(4 * GB), "granite4.1:3b", "too large"),
        (Hardware(8 * GB), "granite4.1:3b", "CPU"),
        (Hardware(8 << 30, (Gpu("apple", "", (8 << 30) * 2 // 3),)), "granite4.1:3b", "GPU"),
        (Hardware(128 * GB), "qwen3.5:4b", "CPU"),
        (Hardware(16 * GB, (Gpu("nvidia", "", 4 * GB),)), "qwen3.5:4b", "split"),
        (Hardware(16 * GB, (Gpu("apple", "", 11 * GB),)), "qwen3.5:9b", "GPU"),
        (Hardware(32 * GB, (Gpu("nvidia", "", 24 * GB),)), "qwen3.6:27b", "GPU"),
    ],
)
def test_the_recommendation_follows_the_hardware(hardware, name, where):
    offer = recommend(hardware)
    assert (offer.name, offer.fit.where) == (name, where)


def test_the_table_can_be_edited(setup):
    table = machine_folder() / "recommended.toml"
    table.write_text('[[model]]\nname = "mine"\ngigabytes = 1')
    assert setup.recommend().name == "mine"
    for broken in ("[[model", '[[model]]\nname = "mine"', "model = []"):
        table.write_text(broken)
        with pytest.raises(InputError, match=r"recommended\.toml"):
            setup.recommend()


def test_gpus_are_found(program, tmp_path, monkeypatch):
    program.write_text("#!/bin/sh\necho 'Card, second edition, 8192'; echo 'Shared, [N/A]'")
    program.rename(tmp_path / "nvidia-smi")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [(gpu.name, gpu.memory) for gpu in nvidia_gpus()] == [
        ("Card, second edition", 8 << 30),
        ("Shared", 0),
    ]
    for card, memory in [("card0", GB // 2), ("card1", 16 * GB)]:
        (tmp_path / card / "device").mkdir(parents=True)
        (tmp_path / card / "device" / "mem_info_vram_total").write_text(f"{memory}\n")
    assert [gpu.memory for gpu in amd_gpus(tmp_path)] == [16 * GB]


def test_windows_lists_amd_and_intel_cards_with_all_their_memory():
    cards = [
        ("AMD Radeon RX 7800 XT", 16 << 30),
        ("AMD Radeon RX 7800 XT", 16 << 30),
        ("Intel(R) UHD Graphics", 1 << 30),
        ("NVIDIA GeForce RTX 4060", 8 << 30),
        ("Intel(R) Arc(TM) B580", (12 << 30).to_bytes(8, "little")),
    ]

    def open_key(_root, path):
        if int(path[-4:]) >= len(cards):
            raise FileNotFoundError
        return nullcontext(cards[int(path[-4:])])

    registry = SimpleNamespace(HKEY_LOCAL_MACHINE=None, OpenKey=open_key)
    registry.QueryValueEx = lambda card, name: (card[name != "DriverDesc"], 0)
    found = [(gpu.maker, gpu.memory >> 30) for gpu in windows_gpus(registry)]
    assert found == [("amd", 16), ("intel", 12)]


def test_the_gpus_that_ollama_found_come_before_the_systems_list(ollama, server, setup, home):
    log = home / "server.log"
    assert logged_gpus(log) is None
    log.write_text(
        LOGGED.format("Vulkan", "Intel(R) Arc(TM) B580", "discrete", "11.5 GiB")
        + LOGGED.format("Vulkan", "AMD Radeon 780M", "iGPU", "16.0 GiB")
    )
    server.endpoint()
    assert setup.hardware().gpus == (Gpu("intel", "Intel(R) Arc(TM) B580", int(11.5 * 2**30)),)
    assert setup.fit("scripted").where == "GPU"
    log.write_text(LOGGED.format("cpu", "cpu", '""', "16.0 GiB"))
    assert logged_gpus(log) == ()


def test_only_the_layers_that_attend_have_a_cache(ollama, setup):
    ollama.model.tensors = (
        *({"name": f"blk.{n}.attn_qkv.weight", "shape": [2560, 8192]} for n in range(24)),
        *(
            {"name": f"blk.{n}.attn_{kind}.weight", "shape": [2560, 1024]}
            for n in range(24, 32)
            for kind in "kv"
        ),
    )
    assert setup.models()[0].cache_bytes_per_token == 32_768


@pytest.mark.parametrize(
    ("hardware", "window"),
    [
        (Hardware(5 * GB), 4096),
        (Hardware(64 * GB), 8192),
        (Hardware(8 << 30, (Gpu("apple", "", 6 * GB),)), 8192),
        (Hardware(16 * GB, (Gpu("nvidia", "", 5 * GB),)), 16_384),
        (Hardware(16 * GB, (Gpu("nvidia", "", 12 * GB),)), 32_768),
    ],
)
def test_the_window_suits_the_computer(hardware, window):
    assert hardware.context_for(lambda tokens: memory_needed(2 * GB, tokens, 100_000)) == window
