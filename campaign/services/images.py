"""Turning an upload into a picture that is safe to keep and to show."""

import contextlib
import io
import threading
from dataclasses import dataclass
from typing import IO

from PIL import Image, ImageCms, ImageOps

from campaign.services.errors import Invalid

MOST_BYTES = 25_000_000
MOST_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")
UNREADABLE = "That isn't a picture that can be read. Use a JPEG, PNG, HEIC, WebP, AVIF or GIF."

_one_at_a_time = threading.Lock()
"""A large photo takes hundreds of megabytes while it is open."""


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    webp: bytes


def encode(upload: IO[bytes], longest: int, *, square: bool = False) -> Encoded:
    """Only the pixels survive: the right way up, in sRGB, and no longer than `longest`."""
    from pi_heif import register_heif_opener  # Here, since it is slow to load.

    register_heif_opener()
    if upload.seek(0, io.SEEK_END) > MOST_BYTES:
        raise Invalid("picture", f"That file is over {MOST_BYTES // 1_000_000} MB.")
    upload.seek(0)
    with _one_at_a_time:
        picture = _decode(upload, longest)
        if square:
            side = min(*picture.size, longest)
            picture = ImageOps.fit(picture, (side, side), centering=(0.5, 0.3))  # Faces are high.
        picture.thumbnail((longest, longest))
        output = io.BytesIO()
        Image.frombytes(picture.mode, picture.size, picture.tobytes()).save(
            output, "WEBP", quality=82
        )
    return Encoded(*picture.size, output.getvalue())


def _decode(upload: IO[bytes], longest: int) -> Image.Image:
    too_large = Invalid("picture", f"That picture has over {MOST_PIXELS // 1_000_000} megapixels.")
    try:
        with Image.open(upload, formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            opened.draft(None, (longest, longest))
            return _in_srgb(ImageOps.exif_transpose(opened))
    except Image.DecompressionBombError:
        raise too_large from None
    except (
        OSError,
        ValueError,
        SyntaxError,
        EOFError,
        RuntimeError,
    ):  # As the decoders raise them.
        raise Invalid("picture", UNREADABLE) from None


def _in_srgb(picture: Image.Image) -> Image.Image:
    """Phones shoot in wider colour spaces, which look dull once their profile is gone."""
    profile = picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA") else None
    if picture.mode.startswith("I;16"):
        picture = picture.point(lambda value: value / 256)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return picture
