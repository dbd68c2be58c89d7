import random

from analytics.files.csv_rows import Splitting

USUAL = ["", "", "a", " b ", "1.5", "é", '"c,d;e"', '"f ""g"""', '""', "#", "\t"]
ODD = ['h"i', ' "j,k"', '"l\nm"', '"n" ', '"', "\r", "\ufeff", "o\0"]


def test_polars_splits_as_the_csv_module_does_or_not_at_all():
    chance, split = random.Random(1), 0
    for _ in range(600):
        separator, end = chance.choice(",;\t|"), chance.choice(["\n", "\r\n"])
        cells = USUAL + chance.sample(ODD, chance.randrange(2))
        rows = [chance.choices(cells, k=chance.choice([0, 1, 2, 3, 3, 3, 3, 3, 4, 5])) for _ in range(4)]
        text = end.join(separator.join(row) for row in [["A title"], ["x", "y", "z"], *rows]) + chance.choice(["", end])
        splitting = Splitting(text.encode(), separator)
        if (quick := splitting.regular_cells(header_line=2, width=3)) is not None:
            split += 1
            slow = dict(list(splitting)[2:])
            assert list(slow) == list(range(3, 3 + quick.height)), text
            for ours, theirs in zip(quick.fill_null("").rows(), slow.values(), strict=True):
                assert [cell.strip() for cell in ours] == [cell.strip() for cell in [*theirs, "", "", ""][:3]], text
                assert not "".join(theirs[3:]).strip(), text
    assert split > 100
