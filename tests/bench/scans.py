"""Text recognition: figures read exactly from made-up papers, and the cost of 100 pages against 10.

python -m tests.bench.scans figures [CHINESE_FONT]
python -m tests.bench.scans pages
"""

import multiprocessing
import os
import random
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tests.sample_files import paper
from thrice.documents import read_document

FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
FACES = ["DejaVuSansMono", "DejaVuSans", "DejaVuSerif", "STIXGeneral"]
SHOPS = ["Alder Hardware", "Northgate Pharmacy", "Blue Door Café", "Fenwick Garden Supply"]
GOODS = ["Wood glue", "Oat milk", "Lamp oil", "Bolts", "Olive soap", "Seed tray", "Ink", "Twine"]
FIGURE = re.compile(r"\d+(?:[.,:/-]\d+)*")


def amount(chance, top):
    return f"{chance.randrange(50, top * 100) / 100:,.2f}"


def day(chance):
    form = chance.choice(["{0:02}/{1:02}/{2}", "{2}-{1:02}-{0:02}", "{0:02}.{1:02}.{2}"])
    return form.format(chance.randint(1, 28), chance.randint(1, 12), chance.randint(2019, 2026))


def receipt(chance):
    items = [f"{chance.randint(1, 9)} x {g}\t{amount(chance, 90)}" for g in chance.sample(GOODS, 5)]
    clock = f"{chance.randint(8, 20):02}:{chance.randint(0, 59):02}"
    head = [chance.choice(SHOPS), f"Receipt {chance.randrange(10**5, 10**7)}"]
    return [*head, f"{day(chance)}\t{clock}", *items, f"TOTAL\t${amount(chance, 2000)}"]


def letter(chance):
    return [
        f"{chance.choice(SHOPS)}\t{day(chance)}",
        f"Account {chance.randrange(10**7, 10**8)}",
        f"From {day(chance)} your monthly payment is £{amount(chance, 3000)},",
        f"at a yearly rate of {amount(chance, 12)}%. The balance is £{amount(chance, 90_000)}.",
        f"Please reply within {chance.randint(7, 60)} days.",
    ]


def chinese_receipt(chance):
    items = [f"{name}\t{amount(chance, 300)}" for name in ("大米", "食用油", "洗衣液", "茶叶")]
    head = ["长青百货商店", f"单号 {chance.randrange(10**7, 10**9)}", f"日期 {day(chance)}"]
    return [*head, *items, f"合计\t{amount(chance, 2000)}元"]


def scanned(lines, inches, face, chance):
    """Print of 8 to 11 points, tilted, blurred and grainy. One in five lies on its side or head."""
    dots = chance.choice([150, 200, 300])
    size = chance.uniform(8, 11) * dots / 72
    width, step = int(inches * dots), size * 1.45
    page = Image.new("L", (width, int(step * (len(lines) + 2))), 235)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(face, size)
    for index, line in enumerate(lines, 1):
        left, _, right = line.partition("\t")
        pen.text((size, step * index), left, 50, font)
        pen.text((width - size, step * index), right, 50, font, anchor="ra")
    turn = chance.uniform(-5, 5) + chance.choice([0] * 12 + [90, 180, 270])
    page = page.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=200)
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(dots / 250)), float)
    grain = np.random.default_rng(chance.randrange(2**32)).normal(0, 14, pixels.shape)
    return Image.fromarray((pixels + grain).clip(0, 255).astype("uint8"))


def figures(folder, chinese_font=""):
    chance, counts = random.Random(1), Counter()
    for number in range(40):
        kind, inches = (letter, 6) if number % 5 < 2 else (receipt, 3)
        face = FONTS / f"{chance.choice(FACES)}.ttf"
        if chinese_font and number % 10 == 9:
            kind, face = chinese_receipt, chinese_font
        lines = kind(chance)
        scanned(lines, inches, face, chance).save(path := folder / f"{number}.jpg", quality=70)
        found = read_document(path)
        printed, read = (Counter(FIGURE.findall(text)) for text in ("\n".join(lines), found.text))
        counts.update(printed=printed.total(), exact=(printed & read).total())
        counts.update(doubts=len(found.doubts), same_lines=found.text.count("\n") + 1 == len(lines))
        if missed := printed - read:
            print(number, "missed", [*missed], "read", [*(read - printed)], found.doubts)
    print(dict(counts))


def cost(path):
    started = time.process_time()
    pages = len(read_document(path).sections)
    return pages, time.process_time() - started, resource.getrusage(0).ru_maxrss // 1024


def pages(folder):
    for count in (10, 100):
        first, *rest = (paper(f"Parcel {number}", f"Due\t{number}.50") for number in range(count))
        first.save(
            path := folder / f"{count}.pdf", save_all=True, append_images=rest, dpi=(300, 300)
        )
        with multiprocessing.get_context("spawn").Pool(1) as process:
            print("{} pages, {:.1f} processor seconds, {} MB".format(*process.apply(cost, [path])))


if __name__ == "__main__":
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        {"figures": figures, "pages": pages}[sys.argv[1]](Path(scratch), *sys.argv[2:])
