"""Picture files, as people save them, to upright BGR pixels."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from .errors import PictureError
from .reading import Picture

MOST_PIXELS = 64_500_000  # a 64-megapixel phone
MOST_BYTES = 400_000_000  # that many pixels as an uncompressed 16-bit TIFF
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
END_OF_JPEG = b"\xff\xd9"

# Pillow's own limit is above ours, and its remarks on odd metadata help nobody here.
warnings.filterwarnings("ignore", module=r"PIL\.")


def load_picture(path: str | Path) -> Picture:
    """The file's content decides its format, not its name."""
    try:
        if Path(path).stat().st_size > MOST_BYTES:
            raise PictureError(f"the file is larger than {MOST_BYTES // 10**6} MB")
        if Path(path).is_char_device():
            raise PictureError("this is a device, not a picture file")
        return decode_picture(Path(path).read_bytes())
    except OSError as error:
        raise PictureError(f"cannot open the file: {str(error.strerror).lower()}") from error


def decode_picture(data: bytes, most_pixels: int = MOST_PIXELS) -> Picture:
    """A picture of more than `most_pixels` is refused from its header, before decoding."""
    if not data:
        raise PictureError("the file is empty")
    if data[4:8] == b"ftyp" and data[8:12] in HEIC_BRANDS:
        raise PictureError(
            "HEIC photos cannot be read: export it as JPEG, or on an iPhone choose "
            "Settings > Camera > Formats > Most Compatible"
        )
    too_large = f"the picture is too large: the limit is {most_pixels / 1e6:g} megapixels"
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > most_pixels:
                raise PictureError(too_large)
            return _decode(image, data)
    except Image.DecompressionBombError as error:
        raise PictureError(too_large) from error
    except UnidentifiedImageError as error:
        raise PictureError("this is not a JPEG, PNG, WebP, BMP, TIFF or GIF picture") from error
    except PictureError:
        raise
    except Exception as error:  # decoders fail on damaged files in many ways
        raise PictureError("the picture is damaged or cut short") from error


def encode_jpeg(picture: Picture, longest_side: int, quality: int = 75) -> bytes:
    scale = longest_side / max(picture.shape[:2])
    if scale < 1:
        size = [max(round(side * scale), 1) for side in picture.shape[1::-1]]
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _decode(image: Image.Image, data: bytes) -> Picture:
    # OpenCV is quicker, but would pad a cut-off file with grey and say nothing.
    if image.format == "JPEG" and image.mode != "CMYK" and data.endswith(END_OF_JPEG):
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        if picture is not None:
            return picture
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):  # deep grey, which Pillow would clip to white
        grey = np.nan_to_num(np.asarray(image, np.float32)).clip(0, 65535)
        white = next(level for level in (1, 255, 65535) if grey.max() <= level)
        return cv2.cvtColor(cv2.convertScaleAbs(grey, alpha=255 / white), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, "grey")
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
