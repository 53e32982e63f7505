"""Makes a translation in which "&Open %1" reads "⟦&Oƥéñ %1⟧":  make_up_translation.py QT_BIN OUT.qm"""
import re
import string
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

LOOK_ALIKES = str.maketrans(string.ascii_letters, "áƀçďéƒĝĥíĵķĺɱñóƥɋŕšţúʋŵẋýžÁƁÇĎÉƑĜĤÍĴĶĹṀÑÓƤɊŔŠŢÚƲŴẊÝŽ")
# Placeholders, HTML entities and tags, accelerators, file patterns, and a lesson's names in braces.
KEPT = re.compile(r"(%L?(?:\d+|n)|&#?\w+;|</?[A-Za-z][^<>]*>|&\S|\*\.\w+|\{[^{}]*\})")


def made_up(text):
    if re.fullmatch(r"((Ctrl|Shift|Alt|Meta)\+)+\S+", text):
        return text  # a shortcut, which has to go on working
    pieces = KEPT.split(text)
    pieces[::2] = [piece.translate(LOOK_ALIKES) for piece in pieces[::2]]
    return "⟦" + "".join(pieces) + "⟧"


def main(tools, out):
    catalog = out.with_suffix(".ts")
    catalog.unlink(missing_ok=True)
    subprocess.run([tools / "lupdate", "-silent", "-I", ".", "-target-language", "en", "core", "ui", "app", "-ts", catalog],
                   cwd=Path(__file__).resolve().parents[2], check=True)
    tree = ElementTree.parse(catalog)
    for message in tree.iter("message"):
        translation = message.find("translation")
        translation.attrib.pop("type", None)
        for form in translation.findall("numerusform") or [translation]:
            form.text = made_up(message.findtext("source"))
    tree.write(catalog, encoding="utf-8", xml_declaration=True)
    subprocess.run([tools / "lrelease", "-silent", catalog, "-qm", out], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
