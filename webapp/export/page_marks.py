"""A page's stamp and corner marks go to Typst as rows of 0 and 1, with 1 for a black square."""

from collections.abc import Iterable
from typing import Any

from webapp.exams.exam import Paper
from webapp.exams.papers.stamps import MARKS, Stamp, mark_rects, page_size, stamp_rect

_AS_BITS = bytes.maketrans(b"\x00\xff", b"10")


def marks_data(paper_size: str) -> dict[str, Any]:
    size = page_size(paper_size)
    framed = (_joined(["1" * 6, *(f"1{row}1" for row in mark), "1" * 6]) for mark in MARKS)
    return {"corners": [*zip(mark_rects(size), framed, strict=True)], "stamp": stamp_rect(size)}


def stamps(paper: Paper, count: int) -> list[str]:
    first = Stamp.of(paper, 1)
    return [_qr_code(first._replace(page=page).text) for page in range(1, count + 1)]


def _qr_code(text: str) -> str:
    import zxingcpp  # most commands print nothing

    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    dots = memoryview(code.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    bits, side = bytes(dots).translate(_AS_BITS).decode(), len(dots)
    return _joined(bits[start : start + side] for start in range(0, len(bits), side))


def _joined(rows: Iterable[str]) -> str:
    return " ".join(rows)
