"""A scanner's or a phone's file is opened as a row of grey pictures."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from os import SEEK_END
from pathlib import Path
from typing import IO, Protocol

import pypdfium2
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from webapp.errors import BadInput
from webapp.export.typesetting import pdfium_lock

MOST_BYTES = 2_000_000_000
MOST_PAGES = 5_000
MOST_PIXELS = 70_000_000  # of a page: A4 at 600 dpi has 35 million, and a phone's photograph 50
_LONG_SIDE = 2_300  # pixels, which is 200 dpi on A4
_FORMATS = ("JPEG", "PNG", "TIFF")
_DAMAGE = (OSError, EOFError, SyntaxError, ValueError, TypeError, pypdfium2.PdfiumError)
_TOO_LARGE = f"has more than {MOST_PIXELS // 10**6} million pixels. Scan at 200 or 300 dpi."


class Pile(Protocol):
    def __len__(self) -> int: ...

    def picture(self, index: int) -> Image.Image: ...

    def close(self) -> None: ...


@contextmanager
def opened(path: Path) -> Iterator[Pile]:
    with path.open("rb") as file, closing(pile_in(file)) as pile:
        yield pile


def pile_in(file: IO[bytes]) -> Pile:
    """It refuses at once what the file's headers show to be wrong."""
    if file.seek(0, SEEK_END) > MOST_BYTES:
        raise BadInput(f"it has more than {MOST_BYTES // 10**9} GB. Scan in smaller batches.")
    file.seek(0)
    is_pdf = b"%PDF-" in file.read(1_024)
    file.seek(0)
    pile = _Pdf(file) if is_pdf else _Pictures(file)
    if len(pile) > MOST_PAGES:
        pile.close()
        raise BadInput(f"it has more than {MOST_PAGES:,} pages. Scan in smaller batches.")
    return pile


@contextmanager
def _reading_page(index: int) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(f"page {index + 1} {_TOO_LARGE}") from None
    except _DAMAGE:
        raise BadInput(f"page {index + 1} is damaged. Scan it again.") from None


def _require_small(size: tuple[int, int], index: int) -> None:
    if size[0] * size[1] > MOST_PIXELS:
        raise BadInput(f"page {index + 1} {_TOO_LARGE}")


class _Pdf:
    _AT_ONCE = 25  # pages, since PDFium keeps every picture that it has read until it is closed

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._rendered = file, 0
        try:
            with pdfium_lock:
                self._document = self._opened()
                self._count = len(self._document)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise BadInput("it needs a password. Save it without one.") from None
            raise BadInput("this PDF is damaged, or was cut short.") from None

    def __len__(self) -> int:
        return self._count

    def picture(self, index: int) -> Image.Image:
        with _reading_page(index), pdfium_lock:
            if (rendered := self._rendered + 1) % self._AT_ONCE == 0:
                self._document.close()
                self._document = self._opened()
            self._rendered, page = rendered, self._document[index]
            for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                _require_small(each.get_px_size(), index)
            bitmap = page.render(scale=_LONG_SIDE / max(*page.get_size(), 1), grayscale=True)
            picture: Image.Image = bitmap.to_pil().copy()
            page.close()
            return picture

    def close(self) -> None:
        with pdfium_lock:
            self._document.close()

    def _opened(self) -> pypdfium2.PdfDocument:
        return pypdfium2.PdfDocument(self._file)


class _Pictures:
    def __init__(self, file: IO[bytes]) -> None:
        with _reading_page(0):
            try:
                self._image = Image.open(file, formats=_FORMATS)
            except UnidentifiedImageError:
                raise BadInput("it is no PDF, JPEG, PNG or TIFF, or it is damaged.") from None
            _require_small(self._image.size, 0)
            # A phone's JPEG may have further frames, which are no pages.
            frames = ImageSequence.Iterator(self._image) if self._image.format == "TIFF" else [None]
            self._count = sum(1 for _ in islice(frames, MOST_PAGES + 1))

    def __len__(self) -> int:
        return self._count

    def picture(self, index: int) -> Image.Image:
        with _reading_page(index):
            self._image.seek(index)
            _require_small(self._image.size, index)
            grey = _grey(ImageOps.exif_transpose(self._image))
        # A photograph has a table around its page, so it keeps more pixels.
        grey.thumbnail((3 * _LONG_SIDE // 2,) * 2, Image.Resampling.BOX)
        return grey

    def close(self) -> None:
        pass  # its file is its caller's


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which Pillow would clip
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")
