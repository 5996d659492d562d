"""Which encoding a file with no byte-order mark is in.

Statistical detectors need a few paragraphs, and misread a one-line note. So the common encodings
are told apart by whether the result is spelled like real text, and a detector gets the rest.
"""

import re

_SAMPLE_BYTES = 64_000
_CONVINCING = 0.8
_CONTROL = re.compile(rb"[\x00-\x06\x0b\x0e-\x19]")
_FOREIGN_RUN = re.compile(r"([A-Za-z]?)([^\x00-\x7f]+)(?=([A-Za-z]?))")
_WESTERN_SIGNS = set("\xa0€£¥¢©®™°±²³µ·×÷¼½¾§¶«»‹›‘’‚“”„–—…•¡¿ºª´‰†\xad")
_USUAL_IN_UTF16 = re.compile(r"[\t\r\n -ÿ€–—ЁА-яёΆ-ώぁ-ヾ]")
_PAIRS_OF_CAPITALS = {"ÇÃ", "ÇÕ", "ÇÁ", "ÇÀ", "ÄÄ", "ÖÖ", "ÄÖ", "ÉÉ", "ÄÅ", "Öß", "Äß"}
_ALPHABETS = [f"cp{page}" for page in range(1250, 1259)]
_OTHER_ENCODINGS = [*_ALPHABETS, "gb18030", "big5", "cp932", "euc_jp", "cp949", "cp874", "koi8_r"]


def guess_encoding(data: bytes) -> str | None:
    """None if `data` is not text."""
    if _CONTROL.search(data, 0, _SAMPLE_BYTES) and (wide := _wide_encoding(data)):
        return wide
    if b"\0" in data:
        return None if _decoded(data, "utf-8") is None else "utf-8"
    if data.isascii():
        return "utf-8"
    if (text := _decoded(data, "utf-8")) is not None:
        return "gb18030" if _is_utf8_by_chance(data, text) else "utf-8"
    start = max(0, len(data) - len(data.lstrip(bytes(range(128)))) - 1)
    sample = data[start : start + _SAMPLE_BYTES]
    scores = {
        encoding: score(sample.decode(encoding, "ignore"))
        for encoding, score in (("cp1252", _western_share), ("gb18030", _chinese_share))
        if _decoded(data, encoding) is not None
    }
    best = max(scores, key=scores.__getitem__, default=None)
    if best and scores[best] >= _CONVINCING:
        return best
    if _is_mostly_utf8(data):
        return "utf-8"
    return _wide_encoding(data) or _detected(sample) or best


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _wide_encoding(data: bytes) -> str | None:
    for encoding in ("utf-16-le", "utf-16-be"):
        if text := (_decoded(data, encoding) or "")[:2000]:
            usual = sum(bool(_USUAL_IN_UTF16.match(c)) or _is_usual_chinese(c) for c in text)
            if usual / len(text) >= 0.9:
                return encoding
    return None


def _western_share(text: str) -> float:
    runs = _FOREIGN_RUN.findall(text)
    western = sum(len(run) for before, run, after in runs if _is_western(before, run, after))
    return western / max(1, sum(len(run) for _, run, _ in runs))


def _is_western(before: str, run: str, after: str) -> bool:
    """Accents come one or two at a time, in a word whose case makes sense."""
    as_chinese = _decoded(run.encode("cp1252"), "gb2312")
    if as_chinese and all(map(_is_usual_chinese, as_chinese)):
        return bool(before) and run in _PAIRS_OF_CAPITALS
    letters = "".join(character for character in run if character not in _WESTERN_SIGNS)
    if not letters:
        return True
    if len(letters) == 1:
        touches_word = (before and run[0] == letters) or (after and run[-1] == letters)
        return letters.isalpha() and bool(touches_word or letters.islower() or len(run) == 1)
    word = before + letters + after
    well_cased = word[1:].islower() or word.replace("ß", "").isupper()
    return len(letters) <= 3 and word.isalpha() and word != letters and well_cased


def _chinese_share(text: str) -> float:
    foreign = [character for character in text if not character.isascii()]
    # Korean decodes to usual characters too, but only to those early in the pinyin order.
    if len(foreign) > 20 and max(character.encode("gb18030") for character in foreign) < b"\xc9":
        return 0
    return sum(map(_is_usual_chinese, foreign)) / max(1, len(foreign))


def _is_usual_chinese(character: str) -> bool:
    """Punctuation, an accented vowel, or one of the 3,755 characters of 99% of Chinese text."""
    code = character.encode("gb2312", "ignore")
    return len(code) == 2 and (code[0] in (0xA1, 0xA2, 0xA3, 0xA8) or 0xB0 <= code[0] <= 0xD7)


def _is_utf8_by_chance(data: bytes, text: str) -> bool:
    """A word or two of GB18030 can be valid UTF-8, of letters that no one alphabet has."""
    extra_bytes = len(data) - len(text)
    if extra_bytes > 6:
        return False
    foreign = "".join(character for character in text if not character.isascii())
    is_alone = not re.search("[A-Za-z]", text)
    return (
        len(foreign) == extra_bytes > (0 if is_alone else 1)
        and _chinese_share(_decoded(data, "gb18030") or "") == 1
        and not any(before or after for before, _, after in _FOREIGN_RUN.findall(text))
        and (
            foreign == "лл"  # 谢谢
            or all(b"?" in foreign.encode(alphabet, "replace") for alphabet in _ALPHABETS)
        )
    )


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken > broken


def _detected(sample: bytes) -> str | None:
    if sum(byte > 127 for byte in sample) < 16:
        return None
    from charset_normalizer import from_bytes

    whole_lines = sample[: sample.rfind(b"\n") + 1] if len(sample) == _SAMPLE_BYTES else sample
    match = from_bytes(whole_lines or sample, cp_isolation=_OTHER_ENCODINGS).best()
    return match.encoding if match else None
