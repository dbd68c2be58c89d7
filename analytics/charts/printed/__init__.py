"""Charts for paper, drawn by mplsoccer and Matplotlib. Each is a function of the axes to draw on, and of its data."""
