"""An animated GIF that is encoded a frame at a time, so that its size is known as it grows.

Pillow's `save_all` would hold every frame in memory, and tell the size only at the end.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

Pixels = NDArray[np.uint8]  # [row, column, RGB]

_CLEAR = 255  # The palette's last entry, through which the frame before shows.
_KEEP = 1  # The disposal method that leaves a frame in place.
_END = b";"


class Gif:
    def __init__(self, size: tuple[int, int]) -> None:
        header, _ = GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})
        self._content = bytearray(b"".join(header))
        self._shown: Pixels | None = None

    def __len__(self) -> int:
        return len(self._content) + len(_END)

    def __bytes__(self) -> bytes:
        return bytes(self._content) + _END

    def add(self, pixels: Pixels, seconds: float, most_bytes: float) -> None:
        """The frame is left out if it would take the whole file past `most_bytes`."""
        changed = np.ones(pixels.shape[:2], dtype=bool)
        if self._shown is not None:
            red, green, blue = np.moveaxis(pixels != self._shown, 2, 0)
            changed = red | green | blue
            changed[0, 0] |= not changed.any()  # A frame needs a pixel, to take up its time.
        frame = _encoded(pixels, changed, seconds)
        if len(self) + len(frame) <= most_bytes:
            self._content += frame
            self._shown = pixels


def _encoded(pixels: Pixels, changed: NDArray[np.bool_], seconds: float) -> bytes:
    """Only the changed pixels, with a palette of their own."""
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    reduced = Image.fromarray(pixels[changed][None]).quantize(_CLEAR, Image.Quantize.MEDIANCUT)
    indices = np.full(changed[area].shape, _CLEAR, dtype=np.uint8)
    indices[changed[area]] = np.asarray(reduced)[0]
    image = Image.fromarray(indices)
    image.putpalette(bytes(reduced.getpalette() or ()).ljust(3 * 256, b"\0"))
    pieces = GifImagePlugin.getdata(
        image,
        (int(columns[0]), int(rows[0])),
        duration=round(1000 * seconds),
        transparency=_CLEAR,
        disposal=_KEEP,
        include_color_table=True,
    )
    return b"".join(pieces)
