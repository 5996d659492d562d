"""An Office equation on one line, such as (a+b)/2 or x^2."""

import re

from thrice.documents.archive import Element, attribute, tag_of


def equation_text(element: Element) -> str:
    def part(name: str) -> str:
        return "".join(map(equation_text, element.iterfind(f"{{*}}{name}")))

    def term(name: str, before: str = "") -> str:
        text = part(name)
        is_whole = re.fullmatch(r"[\d.]*|\w|\([^()]*\)", text)
        return before * bool(text) + (text if is_whole else f"({text})")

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
