"""The net that names poker indices. `vision.poker.classifier` says what its outputs mean."""

import torch
from torch import Tensor, nn

from training.common.fitting import conv
from vision.poker import classifier


class Classifier(nn.Module):
    """Reads a close crop of an index, beside a wide and coarse one that shows the card around it."""

    def __init__(self) -> None:
        super().__init__()
        self.close = nn.Sequential(
            conv(3, 32, 2), conv(32, 48, 2), conv(48, 64), conv(64, 64, 2), conv(64, 64), nn.Flatten()
        )
        self.wide = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), conv(32, 48, 2), conv(48, 48), nn.Flatten()
        )
        self.mix_close = nn.Linear(64 * 6 * 4, 160, bias=False)
        self.mix_wide = nn.Linear(48 * 4 * 4, 64, bias=False)
        self.mix = nn.Sequential(
            nn.BatchNorm1d(224), nn.ReLU(), nn.Linear(224, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()
        )
        self.head = nn.Linear(192, classifier.OUTPUTS)

    def forward(self, close: Tensor, wide: Tensor) -> Tensor:
        both = torch.cat([self.mix_close(self.close(close)), self.mix_wide(self.wide(wide))], 1)
        return self.head(self.mix(both))
