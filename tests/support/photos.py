import io

import pillow_heif
from PIL import Image

TURNED_RIGHT, ORIENTATION, MAKE = 6, 0x0112, 0x010F


def photo(kind="JPEG", size=(80, 40), mode="RGB", **options):
    """Red on the left and blue on the right."""
    picture = Image.new("RGB", size, "blue")
    picture.paste("red", (0, 0, size[0] // 2, size[1]))
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(picture).save(file, **options)
    else:
        picture.convert(mode).save(file, kind, **options)
    file.seek(0)
    return file


def as_a_phone_takes_it(kind):
    """On its side, and with the camera's name in it."""
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKE] = TURNED_RIGHT, "SecretCamera"
    return photo(kind, exif=exif.tobytes())
