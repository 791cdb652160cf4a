"""What a cheap camera in bad light does to a picture."""

import cv2
import numpy as np

from .chance import Array, Chance

GRAIN = np.random.default_rng(0).standard_normal((1400, 1400, 3), np.float32)
LEVELS = np.arange(256, dtype=np.float32) / 255


def develop(light: Array, exposure: float = 1) -> Array:
    """Linear light to 8 bits, with highlights that roll off and then clip."""
    light = np.maximum(light * np.float32(exposure), np.float32(1e-6))
    return cv2.convertScaleAbs(cv2.pow(light / (0.8 + 0.25 * light), 1 / 2.2), alpha=255)


def recolour(chance: Chance, picture: Array) -> Array:
    """Another white balance, saturation and tone curve; now and then a bar's coloured lamps."""
    saturation = 0 if chance.odds(0.04) else chance.uniform(0.6, 1.35)
    matrix = saturation * np.eye(3) + (1 - saturation) * np.array([0.15, 0.55, 0.3])
    if chance.odds(0.08):
        matrix = matrix[chance.sample(range(3), 3)]
    cast = 0 if not saturation else 0.75 if chance.odds(0.12) else 0.15
    matrix *= np.array([[1 - chance.uniform(0, cast)] for _ in range(3)]) * chance.uniform(1, 1.2)
    haze = chance.uniform(0, 0.25) if chance.odds(0.15) else 0
    curve = LEVELS ** chance.scale(0.7, 1.5) * (1 - haze) + haze
    return cv2.LUT(cv2.transform(picture, matrix), (curve * 255).astype(np.uint8))


def smear(chance: Chance, picture: Array, length: float) -> Array:
    """Motion blur over so many pixels."""
    kernel = np.zeros((2 * int(length / 2) + 3,) * 2, np.float32)
    turn, middle = chance.angle(), len(kernel) // 2
    for step in np.linspace(-length / 2, length / 2, 9):
        kernel[middle + round(step * np.sin(turn)), middle + round(step * np.cos(turn))] += 1 / 9
    return cv2.filter2D(picture, -1, kernel)


def add_noise(chance: Chance, picture: Array, deviation: float, gain: float = 1) -> Array:
    height, width = picture.shape[:2]
    y, x = chance.randint(0, len(GRAIN) - height), chance.randint(0, len(GRAIN) - width)
    grain: Array = GRAIN[y : y + height, x : x + width]
    if chance.odds(0.5):
        grain = cv2.cvtColor(np.ascontiguousarray(grain[..., 0]), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(picture, gain, grain, deviation, 0, dtype=cv2.CV_8U)


def compress(picture: Array, quality: int) -> Array:
    encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))


def degrade(chance: Chance, picture: Array, die_px: float, contrast: float = 60) -> Array:
    """Blur, darkness, noise, sharpening and JPEG loss, as far as such dice stay readable."""
    picture = recolour(chance, picture)
    if chance.odds(0.35):
        picture = cv2.GaussianBlur(picture, (0, 0), die_px * chance.scale(0.008, 0.037))
    elif chance.odds(0.2):
        picture = smear(chance, picture, die_px * chance.uniform(0.03, 0.15))
    gain = max(chance.scale(0.12, 0.7), min(12 / contrast, 1)) if chance.odds(0.25) else 1
    if chance.odds(0.12):  # a bar's one coloured lamp
        tint = [chance.uniform(0.25, 0.55), chance.uniform(0.25, 0.8), 1]
        picture = cv2.transform(picture, np.diag(tint[:: chance.choice([1, 1, -1])]))
        gain = max(chance.uniform(0.25, 0.6), min(20 / contrast, 1))
    noisiest = contrast * gain * die_px / 220
    picture = add_noise(chance, picture, min(chance.scale(0.4, 14), noisiest), gain)
    if chance.odds(0.25):
        amount, soft = chance.uniform(0.3, 1.4), cv2.GaussianBlur(picture, (5, 5), 0)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if chance.odds(0.6):
        picture = compress(
            picture, chance.randint(35 if gain * contrast * die_px > 1800 else 70, 95)
        )
    return picture
