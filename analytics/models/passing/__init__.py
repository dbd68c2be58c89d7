"""Pass values, and the neighbour search behind them."""
