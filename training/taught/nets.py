"""The two nets. Both are plain convolutions, which every supported OpenCV runs."""

import torch
from torch import Tensor, nn

from training.common.fitting import conv


def _up(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(conv(inputs, outputs, kernel=1), nn.Upsample(scale_factor=2.0))


class CornerNet(nn.Module):
    """Maps a picture to the planes that `vision.taught.corners` names, at a quarter of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(3, 16, 2, 4), conv(16, 32, 2), conv(32, 32))
        self.down8 = nn.Sequential(conv(32, 48, 2), conv(48, 48))
        self.down16 = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.down32 = nn.Sequential(conv(64, 96, 2), conv(96, 96), conv(96, 96))
        self.up16, self.up8, self.up4 = _up(96, 64), _up(64, 48), _up(48, 32)
        self.mix16, self.mix8, self.mix4 = conv(64, 64), conv(48, 48), conv(32, 32)
        self.head = nn.Conv2d(32, 14, 1)
        nn.init.zeros_(self.head.bias)
        self.head.bias.data[0] = -4

    def forward(self, picture: Tensor) -> Tensor:
        at4 = self.down4(picture)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        at16 = self.mix16(at16 + self.up16(self.down32(at16)))
        at8 = self.mix8(at8 + self.up8(at16))
        return self.head(self.mix4(at4 + self.up4(at8)))


class CompareNet(nn.Module):
    """Maps an aligned pair to two planes at an eighth of its size: the print differs, and it is covered."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(conv(7, 24, 2), conv(24, 32, 2), conv(32, 32), conv(32, 48, 2))
        self.down16 = nn.Sequential(conv(48, 48, 2), conv(48, 48), _up(48, 48))
        self.mix = conv(48, 48)
        self.head = nn.Conv2d(48, 2, 1)
        torch.nn.init.constant_(self.head.bias, -2)

    def forward(self, pair: Tensor) -> Tensor:
        at8 = self.down8(pair)
        return self.head(self.mix(at8 + self.down16(at8)))
