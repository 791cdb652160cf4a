"""The two networks. Both take pictures as OpenCV holds them: N x H x W x BGR, 8 bits."""

import torch
from torch import Tensor, nn
from torch.nn import functional

LOCATOR_STRIDE = 4
MIDDLE_LEVEL, LEVELS_PER_UNIT = 96, 64
CROP_PX = 64
CROP_MARGIN = 1.45  # a crop's side, in lengths of the die's box
PIP_STRIDE = 2


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    padding = (size - stride + 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), conv(width, width))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Locator(nn.Module):
    """Finds dice of 10 to 64 pixels, whatever their value. Sides must be multiples of 16.

    For each cell of 4 x 4 pixels: the logit of a die's centre, that centre's offset in cells,
    and the logarithm of the box's width and height in cells.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 32, 4, 4), conv(32, 48, stride=2), conv(48, 48))
        self.coarse = nn.Sequential(conv(48, 64, stride=2), Residual(64), Residual(64))
        self.narrow = conv(64, 48, 1)
        self.merge = conv(48, 32)
        self.head = nn.Conv2d(32, 5 * 4, 1)
        with torch.no_grad():
            self.head.get_parameter("bias")[:4] = -4  # nearly every cell is empty

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine((pictures.permute(0, 3, 1, 2).float() - MIDDLE_LEVEL) / LEVELS_PER_UNIT)
        merged = self.merge(fine + doubled(self.narrow(self.coarse(fine))))
        return functional.pixel_shuffle(self.head(merged), 2).float()


class FaceReader(nn.Module):
    """Reads the die in the middle of a crop.

    Gives 15 numbers: logits for "no die" and 1 to 6, for "tilted" and for "covered"; a better
    box; the top face's normal. Also a map of that face's pips, as a second opinion.
    """

    def __init__(self) -> None:
        super().__init__()
        self.at_4 = nn.Sequential(conv(3, 32, 4, 2), conv(32, 48, stride=2), Residual(48))
        self.at_8 = nn.Sequential(conv(48, 96, stride=2), Residual(96))
        self.at_16 = nn.Sequential(conv(96, 128, stride=2), Residual(128))
        self.summary = nn.Sequential(
            conv(128, 64, 1), nn.Flatten(), nn.Linear(1024, 128), nn.ReLU(), nn.Linear(128, 15)
        )
        self.from_16, self.from_8 = conv(128, 96, 1), conv(96, 48)
        self.pips, self.pip_head = conv(48, 32), nn.Conv2d(32, 4, 1)
        nn.init.constant_(self.pip_head.get_parameter("bias"), -4)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        pixels = crops.permute(0, 3, 1, 2).float()
        pixels = pixels - pixels.mean((2, 3), keepdim=True)
        contrast = (pixels * pixels).mean((1, 2, 3), keepdim=True).sqrt()
        at_4 = self.at_4(pixels / (contrast + 3))
        at_8 = self.at_8(at_4)
        at_16 = self.at_16(at_8)
        decoded = self.pips(at_4 + doubled(self.from_8(at_8 + doubled(self.from_16(at_16)))))
        pips = functional.pixel_shuffle(self.pip_head(decoded), 2)
        return self.summary(at_16).float(), pips[:, 0].float()
