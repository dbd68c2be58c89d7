import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme


def test_a_chart_is_a_figure_that_can_be_read_and_changed():
    dots = theme.markers(pl.Series([1, None]), [3, 4], ["one", "two"], ["007", "b"])
    figure = theme.figure([dots], 300).update_layout(title="Mine").add_hline(3.5)
    assert type(figure) is go.Figure
    assert (figure.layout.title.text, figure.layout.height, len(figure.layout.shapes)) == ("Mine", 300, 1)
    assert figure.data[0].customdata.tolist() == [["007"], ["b"]]


def test_shades_run_along_a_scale_and_text_stays_readable_on_them():
    assert theme.shades(["#000000", "#FF0000", "#FFFFFF"], [-1, 0.25, 0.5, 1]) == [
        *("#000000", "#800000", "#ff0000", "#ffffff")
    ]
    assert [theme.ink_on(colour) for colour in (theme.BLUE, theme.GRASS)] == [theme.PAPER, theme.INK]
