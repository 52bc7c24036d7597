"""Typst sets the documents. Users' text reaches it as JSON, and never as source."""

import json
import threading
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from webapp.errors import BadInput
from webapp.folders import folder

# Typst and PDFium are slow to load, and most commands print nothing.
if TYPE_CHECKING:
    import typst

_compilers = threading.local()
pdfium_lock = threading.Lock()  # PDFium is not thread-safe
_PREVIEW_PPI = 90
# Typst keeps what it has worked out until ten runs have not used it, which is 800 MB of papers.
# After so many empty runs, it keeps only what the next run shares with the last.
_AGEING = 8


@dataclass(frozen=True)
class Fonts:
    """These fonts are used beside Typst's own."""

    folders: tuple[str, ...] = ()
    system: bool = False


def fonts_in(folders: Sequence[Path]) -> Fonts:
    return Fonts(tuple(str(each) for each in folders if each.is_dir()))


def fonts_for(texts: Iterable[str], folders: Sequence[Path] = ()) -> Fonts:
    """Find fonts that have every character. Typst would print a missing one as an empty box.

    The system's are loaded only if they are needed: there may be thousands.
    """
    texts = [text for text in dict.fromkeys(texts) if not text.isascii()]
    own = fonts_in(folders)
    everything = Fonts(own.folders, system=True)
    for fonts in (own, everything):
        if _can_print(texts, fonts):
            return fonts
    while len(texts) > 1:
        half = texts[: len(texts) // 2]
        texts = texts[len(half) :] if _can_print(half, everything) else half
    letter = next((c for c in texts[0] if not _can_print([c], everything)), texts[0][0])
    name = unicodedata.name(letter, "unnamed")
    script = name.split()[0].title().replace("Cjk", "CJK")
    family = "CJK" if script in ("Hiragana", "Katakana", "Hangul") else script
    example = f"Noto Sans {family}" if letter.isalpha() else "Noto Sans Symbols or Noto Emoji"
    raise BadInput(
        f"No font has “{letter}” (U+{ord(letter):04X}, {name}), which “{texts[0][:60]}” needs. "
        f"Install one such as {example}, or put its file in a folder and name that with --fonts."
    )


def pdf(template: str, data: Mapping[str, Any], fonts: Fonts) -> bytes:
    # Tags would cost a third more time, and joining the files would lose them.
    made = _compile(template, data, fonts, format="pdf", pdf_tags=False)
    assert isinstance(made, bytes)
    return made


def images(template: str, data: Mapping[str, Any], fonts: Fonts) -> list[bytes]:
    made = _compile(template, data, fonts, format="png", ppi=_PREVIEW_PPI)
    return made if isinstance(made, list) else [made]


def queried(template: str, data: Mapping[str, Any], fonts: Fonts, selector: str) -> Any:
    """Set a document, and return the value of its one piece of metadata with this label."""
    # A query takes no inputs, so it needs a compiler that has them.
    found = _new_compiler(template, fonts, _inputs(data)).query(selector, field="value", one=True)
    _age(fonts)
    return json.loads(found)


def one_image(data: Mapping[str, Any], format: str, fonts: Fonts) -> bytes:
    """Convert an image to "svg" or "png". A PNG gets two dots a point, for sharp screens."""
    made = _compile("image", data, fonts, format=format, ppi=144)
    assert isinstance(made, bytes)
    return made


def require_glyphs(template: str, data: Mapping[str, Any]) -> None:
    """Set a document in Typst's own fonts, as PDF/A, which refuses a character that they lack."""
    _compile(template, data, Fonts(), format="pdf", pdf_standards=["a-2b"], timestamp=0)


def joined(parts: Iterable[bytes], *, on_fresh_sheets: bool = True) -> bytes:
    """Each part may get an even number of pages, so that the next starts on a fresh sheet."""
    import pypdfium2

    with pdfium_lock:
        whole = pypdfium2.PdfDocument.new()
    try:
        for part in parts:
            with pdfium_lock:
                source = pypdfium2.PdfDocument(part)
                whole.import_pages(source)
                if on_fresh_sheets and len(source) % 2:
                    whole.new_page(*source.get_page_size(0)).close()
                source.close()
        with pdfium_lock:
            whole.save(file := BytesIO())
        return file.getvalue()
    finally:
        with pdfium_lock:
            whole.close()


def _can_print(texts: Sequence[str], fonts: Fonts) -> bool:
    """PDF/A forbids a missing glyph, so there Typst does complain."""
    import typst

    try:
        if texts:
            _compile("glyphs", {"texts": texts}, fonts, format="pdf", pdf_standards=["a-2b"])
    except typst.TypstError as error:
        if "could not be displayed" not in error.diagnostic:
            raise
        return False
    return True


def _compile(template: str, data: Mapping[str, Any], fonts: Fonts, **options: Any) -> Any:
    made = _compiler(template, fonts).compile(sys_inputs=_inputs(data), **options)
    _age(fonts)
    return made


def _inputs(data: Mapping[str, Any]) -> dict[str, str]:
    return {"data": json.dumps(data, ensure_ascii=False)}


def _age(fonts: Fonts) -> None:
    for _ in range(_AGEING):
        _compiler("glyphs", fonts).compile(sys_inputs=_inputs({"texts": []}), format="svg")


def _compiler(template: str, fonts: Fonts) -> "typst.Compiler":
    """Each thread has its own compiler, since one cannot be shared."""
    own: dict[tuple[str, Fonts], typst.Compiler] = vars(_compilers).setdefault("all", {})
    if (template, fonts) not in own:
        own[template, fonts] = _new_compiler(template, fonts, {})
    return own[template, fonts]


def _new_compiler(template: str, fonts: Fonts, inputs: dict[str, str]) -> "typst.Compiler":
    import typst

    loaded: dict[Fonts, typst.Fonts] = vars(_compilers).setdefault("fonts", {})
    if fonts not in loaded:
        loaded[fonts] = typst.Fonts(fonts.system, True, [*fonts.folders])
    root = folder("templates") / "print"
    return typst.Compiler(root / f"{template}.typ", root, loaded[fonts], sys_inputs=inputs)
