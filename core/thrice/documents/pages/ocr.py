"""Text recognition, with the PP-OCR weights that come in the rapidocr package.

OpenCV runs them. rapidocr's own pipeline would add ONNX Runtime to the install, tells neither
which way a page is turned nor how sure it is of one digit, and downloads what it misses.
"""

import importlib.util
import math
import re
import threading
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL.Image import Image

from thrice.messages import msg

Array = Any

_FINDER, _READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_FINDER_PIXELS = 1_500_000  # enough for the small print of an A4 page
_LINE_HEIGHT = 48
_LOCK = threading.Lock()


class Line(NamedTuple):
    text: str
    certainty: list[float]  # for each character
    box: tuple[float, float, float, float]  # on the upright page


class Page(NamedTuple):
    lines: list[Line]
    turn: float  # the degrees, anticlockwise, that set it upright
    size: tuple[float, float]  # once it is upright


class _Strip(NamedTuple):
    x: float
    y: float
    length: float
    height: float
    angle: float  # of its length, clockwise, in degrees

    def turned(self, degrees: float) -> "_Strip":
        sides = (self.height, self.length) if degrees % 180 else (self.length, self.height)
        return _Strip(self.x, self.y, *sides, self.angle + degrees)


def recognise(picture: Image) -> Page:
    pixels = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    with _LOCK:
        strips = _find(pixels)
        turn = _direction(pixels, strips)
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        width = picture.width * abs(cos) + picture.height * abs(sin)
        height = picture.width * abs(sin) + picture.height * abs(cos)
        lines = []
        for strip in (_along(strip, turn) for strip in strips):
            is_sideways = strip.height > strip.length * 3
            ways = [strip.turned(90), strip.turned(-90)] if is_sideways else [strip]
            text, certainty = max((_read(pixels, way) for way in ways), key=_evidence)
            x, y = strip.x - picture.width / 2, strip.y - picture.height / 2
            x, y = width / 2 + x * cos + y * sin, height / 2 - x * sin + y * cos
            across, down = strip.length / 2, strip.height / 2
            lines.append(Line(text, certainty, (x - across, y - down, x + across, y + down)))
    return Page(lines, turn, (width, height))


def _find(pixels: Array) -> list[_Strip]:
    height, width = pixels.shape[:2]
    scale = min(1.5, (_FINDER_PIXELS / (width * height)) ** 0.5)
    size = [max(32, round(side * scale / 32) * 32) for side in (width, height)]
    ink = _run(_FINDER, cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))[0]
    mask = cv2.dilate((ink > 0.3).astype(np.uint8), np.ones((2, 2), np.uint8))
    stretch = np.array([width / size[0], height / size[1]])
    strips = []
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, across, down = cv2.boundingRect(outline)
        area = np.s_[top : top + down, left : left + across]
        if min(across, down) < 4 or ink[area][mask[area] > 0].mean() < 0.5:
            continue
        points = (outline * stretch).astype(np.float32)
        (x, y), sides, angle = cv2.minAreaRect(points)
        # The model marks only the core of a line.
        margin = 1.6 * sides[0] * sides[1] / (sides[0] + sides[1])
        strip = _Strip(x, y, sides[0] + margin, sides[1] + margin, angle)
        strip = strip if strip.length >= strip.height else strip.turned(90)
        if strip.length > 3 * strip.height:  # a rectangle snaps to the pixels, and misses a tilt
            mass = cv2.moments(points)
            axis = math.atan2(2 * mass["mu11"], mass["mu20"] - mass["mu02"]) / 2
            strip = strip._replace(angle=math.degrees(axis))
        strips.append(strip)
    return strips


def _direction(pixels: Array, strips: list[_Strip]) -> float:
    """The longest lines give the slope, and are read both ways to tell top from bottom."""
    longest = sorted(strips, key=lambda strip: -strip.length / strip.height)[:15]
    if not longest or longest[0].length < longest[0].height * 1.8:
        return 0

    def distance(angle: float) -> float:
        return sum(abs((s.angle - angle + 90) % 180 - 90) * s.length / s.height for s in longest)

    slope = (min((strip.angle for strip in longest), key=distance) + 90) % 180 - 90
    near = [s for s in (_along(strip, slope) for strip in longest) if abs(s.angle - slope) < 2]
    slope = _levelled(strips, fmean([s.angle for s in near], [s.length**3 for s in near]))
    samples = [_along(strip, slope) for strip in longest[:3]]
    samples = [s._replace(length=min(s.length, s.height * 10)) for s in samples]
    upright, inverted = (
        sum(_evidence(_read(pixels, sample.turned(degrees))) for sample in samples)
        for degrees in (0, 180)
    )
    return round(slope + 180 * (inverted > upright * (1.15 if abs(slope) < 45 else 1)), 2)


def _levelled(strips: list[_Strip], slope: float) -> float:
    """Short words give a slope that may be a degree out, which across a page is half a line. The
    right one puts each amount level with its label."""
    x, y, _, height, _ = np.array(strips[:300]).T
    across, down = x - x[:, None], y - y[:, None]

    def level_pairs(offset: float) -> float:
        angle = math.radians(slope + offset)
        apart = (down * math.cos(angle) - across * math.sin(angle)) / (0.2 * np.median(height))
        return float(np.exp(-(apart**2)).sum()) - abs(offset)

    return slope + max((tenths / 10 for tenths in range(-12, 13)), key=level_pairs)


def _along(strip: _Strip, angle: float) -> _Strip:
    """The same strip, running the way that the page does. A short one's own slope is chance."""
    strip = strip.turned(90 * round((angle - strip.angle) / 90))
    is_short = max(strip.length, strip.height) < 3 * min(strip.length, strip.height)
    return strip._replace(angle=angle) if is_short else strip


def _evidence(reading: tuple[str, list[float]]) -> float:
    return sum(certainty**8 for certainty in reading[1])


def _read(pixels: Array, strip: _Strip) -> tuple[str, list[float]]:
    size = max(1, round(strip.length)), max(1, round(strip.height))
    matrix = cv2.getRotationMatrix2D((strip.x, strip.y), strip.angle, 1)
    matrix[:, 2] += size[0] / 2 - strip.x, size[1] / 2 - strip.y
    cut = cv2.warpAffine(
        pixels, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    length = min(4000, max(16, round(size[0] * _LINE_HEIGHT / size[1])))
    way = cv2.INTER_AREA if size[1] > _LINE_HEIGHT else cv2.INTER_CUBIC
    cut = cv2.resize(cut, (length, _LINE_HEIGHT), interpolation=way)
    padding = max(160 - length, -length % 32)
    cut = cv2.copyMakeBorder(cut, 0, 0, 0, padding, cv2.BORDER_CONSTANT, value=(128, 128, 128))
    steps = _run(_READER, cut)
    alphabet, text, last = _alphabet(), "", 0
    certainty: list[float] = []
    for index, chance in zip(steps.argmax(1).tolist(), steps.max(1).tolist(), strict=True):
        if index and index == last:
            certainty[-1] = max(certainty[-1], round(chance, 3))
        elif index:
            text += alphabet[index]
            certainty += [round(chance, 3)] * len(alphabet[index])
        last = index
    return text, certainty


def _run(model: str, pixels: Array) -> Array:
    network = _network(model)
    network.setInput(cv2.dnn.blobFromImage(pixels, 1 / 127.5, mean=(127.5, 127.5, 127.5)))
    return network.forward()[0]


@cache
def _network(model: str) -> Any:
    # From memory, as OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(_weights(model), np.uint8))


@cache
def _alphabet() -> list[str]:
    """It is the last field of the model's file, after its name and its length."""
    listed = _weights(_READER).rpartition(b"\x0a\x09character\x12")[2]
    letters = re.sub(rb"\A[\x80-\xff]*[\x00-\x7f]", b"", listed).decode().strip("\n")
    return ["", *letters.split("\n"), " "]


def _weights(model: str) -> bytes:
    package = importlib.util.find_spec("rapidocr")
    if not package or not package.origin:
        raise ImportError(msg("rapidocr is not installed"))
    return (Path(package.origin).parent / "models" / model).read_bytes()
