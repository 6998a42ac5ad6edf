import pytest

from adjlib.corpora.norms import read_classes, read_subjectivity
from adjlib.errors import AdjlibError


def test_ratings_and_classes(tmp_path):
    (file := tmp_path / "norms.csv").write_text(
        "x,predicate,response,class_greg\nBig,Big,.5,size\n"
    )
    assert read_subjectivity(file) == {"big": 0.5}
    assert read_classes(file) == {"big": "size"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("big,7\n", "line 2: '7' is not a rating"),
        ("big,0.5\nbig,0.6\n", "listed twice"),
        ("", "lists no adjectives"),
    ],
)
def test_bad_ratings(tmp_path, rows, message):
    (file := tmp_path / "norms.csv").write_text("predicate,response\n" + rows)
    with pytest.raises(AdjlibError, match=message):
        read_subjectivity(file)
