"""The command that rebuilds the shipped models: `python -m analytics.shipping DATASET`."""

import sys

from analytics.build.first_use import open_dataset
from analytics.build.pretraining import pretrain

if __name__ == "__main__":
    pretrain(open_dataset(sys.argv[1]))
