"""The nets for any deck. Their namesakes in `vision` say what their outputs mean."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from training.common.fitting import conv
from vision.indices import describer, finder
from vision.numbered import numerals


class Finder(nn.Module):
    """Works at a stride of 8 and answers for each quarter of a cell, at far less cost than a stride of 4."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(conv(finder.PLANES, 32, kernel=1), conv(32, 48, 2), conv(48, 48))
        self.down16 = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.down32 = nn.Sequential(conv(64, 64, 2), conv(64, 64))
        self.up16 = nn.Sequential(conv(64, 64), conv(64, 48, kernel=1))
        self.up8 = nn.Sequential(conv(48, 32), conv(32, 64, kernel=1))
        self.head = nn.Conv2d(64, finder.CHANNELS, 1)
        nn.init.constant_(self.head.bias[:4], -4)

    def forward(self, picture: Tensor) -> Tensor:
        at8 = self.down8(picture)
        at16 = self.down16(at8)
        at16 = self.up16(at16 + interpolate(self.down32(at16), scale_factor=2))
        return self.head(self.up8(at8 + interpolate(at16, scale_factor=2)))


class Describer(nn.Module):
    """Reads a close crop of an index, beside a wide and coarse one that shows the card around it.

    The embedding comes from the close crop alone, so that it does not change with what lies nearby.
    """

    def __init__(self) -> None:
        super().__init__()
        self.close = nn.Sequential(
            conv(3, 24, 2), conv(24, 48, 2), conv(48, 48), conv(48, 64, 2), conv(64, 48), nn.Flatten()
        )
        self.wide = nn.Sequential(conv(3, 32, 4, 4), conv(32, 48, 2), conv(48, 48), nn.Flatten())
        self.mix_close = nn.Linear(48 * 6 * 4, 160, bias=False)
        self.mix_wide = nn.Linear(48 * 4 * 4, 64, bias=False)
        self.mix = nn.Sequential(
            nn.BatchNorm1d(224), nn.ReLU(), nn.Linear(224, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()
        )
        self.head = nn.Linear(192, describer.EMBEDDING.start)
        self.embed = nn.Sequential(
            nn.Linear(48 * 6 * 4, describer.DIMENSIONS, bias=False), nn.BatchNorm1d(describer.DIMENSIONS)
        )

    def forward(self, close: Tensor, wide: Tensor) -> Tensor:
        features = self.close(close)
        both = torch.cat([self.mix_close(features), self.mix_wide(self.wide(wide))], 1)
        return torch.cat([self.head(self.mix(both)), self.embed(features)], 1)


class Numerals(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 24, 2, 4),
            conv(24, 48, 2),
            conv(48, 48),
            conv(48, 64, 2),
            nn.Flatten(),
            nn.Linear(64 * 3 * 4, 96, bias=False),
            nn.BatchNorm1d(96),
            nn.ReLU(),
        )
        self.head = nn.Linear(96, len(numerals.FACES) + 1)

    def forward(self, glyph: Tensor) -> Tensor:
        return self.head(self.body(glyph))
