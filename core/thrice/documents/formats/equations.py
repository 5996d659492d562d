"""An Office or MathML equation on one line, such as (a+b)/2 or x^2."""

import re

from thrice.documents.archive import Element, attribute, tag_of

_WHOLE = re.compile(r"[\d.]*|.|\([^()]*\)")
_BETWEEN = {
    "mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^", "munder": "_", "munderover": "_^",
}  # fmt: skip


def equation_text(element: Element) -> str:
    def part(name: str) -> str:
        return "".join(map(equation_text, element.iterfind(f"{{*}}{name}")))

    def term(name: str, before: str = "") -> str:
        text = part(name)
        return before * bool(text) + (text if _WHOLE.fullmatch(text) else f"({text})")

    def sign(name: str, default: str) -> str:
        return attribute(element.find(f"*/{{*}}{name}"), "val", default)

    def parts(name: str, between: str) -> str:
        return between.join(map(equation_text, element.iterfind(f"{{*}}{name}")))

    match tag_of(element):
        case "t":
            return element.text or ""
        case "del":
            return ""
        case "f":
            # Or 2½ would read 21/2.
            follows = element.getprevious() is not None or element.getnext() is not None
            fraction = f"{term('num')}/{term('den')}"
            return f" {fraction} " if follows else fraction
        case "sSup" | "sSub" | "sSubSup":
            return f"{part('e')}{term('sub', '_')}{term('sup', '^')} "
        case "sPre":
            return f"{term('sub', '_')}{term('sup', '^')} {part('e')}"
        case "rad":
            return f"{term('e')}^(1/{term('deg')})" if part("deg") else f"√({part('e')})"
        case "d":
            return sign("begChr", "(") + parts("e", sign("sepChr", "|")) + sign("endChr", ")")
        case "nary":
            return f"{sign('chr', '∫')}{term('sub', '_')}{term('sup', '^')} {part('e')}"
        case "func":
            return f"{part('fName')} {part('e')}"
        case "limLow":
            return part("e") + term("lim", "_")
        case "limUpp":
            return part("e") + term("lim", "^")
        case "acc":
            return part("e") + sign("chr", "\u0302")
        case "bar":
            return term("e") + "\u0305"
        case "m" if element.find("{*}mr") is not None:
            return parts("mr", "; ")
        case "mr":
            return parts("e", ", ")
        case "eqArr":
            return parts("e", "; ")
    return "".join(map(equation_text, element))


def mathml_text(element: Element) -> str:
    tag = tag_of(element)
    parts = [mathml_text(child) for child in element if isinstance(child.tag, str)]
    terms = [part if _WHOLE.fullmatch(part) else f"({part})" for part in map(str.strip, parts)]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if len(signs := _BETWEEN.get(tag, "")) == len(parts) - 1 > 0:
        joined = terms[0] + "".join(map(str.__add__, signs, terms[1:]))
        return f" {joined} " if tag == "mfrac" else f"{joined} "
    if tag == "mroot" and len(terms) == 2:
        return f"{terms[0]}^(1/{terms[1]})"
    inner = (element.text or "").strip() + {"mtable": "; ", "mtr": ", "}.get(tag, "").join(parts)
    return {"msqrt": f"√({inner})", "mfenced": f"({inner})"}.get(tag, inner)
