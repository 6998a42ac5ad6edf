"""The same two sentences give the same phrases in every layout of columns."""

from collections import Counter

import pytest
from corpus_samples import before
from hypothesis import given
from hypothesis import strategies as st

import adjlib
from adjlib.corpora import tally as counts
from adjlib.errors import AdjlibError

FIELDS = ("id", "form", "lemma", "upos", "xpos", "head", "deprel", "lempos")
SENTENCES = [
    """1 We we PRON PRP 2 nsubj we-d|2 hired hire VERB VBD 0 root hire-v|3 a a DET DT 6 det a-x
    |4 narrower narrow ADJ JJR 6 amod narrow-j|5 green green ADJ JJ 6 amod green-j
    |6 barge barge NOUN NN 2 obj barge-n|7 . . PUNCT . 2 punct .-x""",
    """1 Tall tall ADJ JJ 3 amod tall-j|2 grey grey ADJ JJ 3 amod grey-j
    |3 herons heron NOUN NNS 4 nsubj heron-n|4 learn learn VERB VBP 0 root learn-v
    |5 language language NOUN NN 4 obj language-n|6 . . PUNCT . 4 punct .-x""",
]
FORMS = [before("narrower", "green", "barge"), before("tall", "grey", "herons")]
LEMMAS = [before("narrow", "green", "barge"), before("tall", "grey", "heron")]
CONLLU = "id form lemma upos xpos _ head deprel _ _"


def written(layout, marked=False):
    """The sentences with these columns. Any other name stands in each row as it is."""
    text = '<text id="one">\n' if marked else ""
    for sentence in SENTENCES:
        words = [dict(zip(FIELDS, word.split(), strict=True)) for word in sentence.split("|")]
        rows = "".join("\t".join(w.get(n, n) for n in layout.split()) + "\n" for w in words)
        text += f"<s>\n{rows}</s>\n" if marked else rows + "\n"
    return text


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")

    def read(content, whole_folder=False, language="en", **options):
        (folder / "tagged.txt").write_text(content, encoding="utf-8")
        read.tally = Counter()
        path = folder if whole_folder else folder / "tagged.txt"
        return adjlib.extract(path, language, tally=read.tally, **options)

    return read


@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize(
    ("layout", "marked"),
    [
        (CONLLU, False),
        (CONLLU + " * *", False),
        ("id form lemma _ xpos _ head deprel _ _", False),  # CoreNLP
        ("id form lemma X xpos _ head deprel _ _", False),
        ("id form lemma xpos xpos _ head deprel head deprel", False),  # CoNLL-X
        ("id form lemma upos xpos _ head deprel", False),
        ("id form lemma xpos O head deprel", False),  # CoreNLP's seven
        ("id form lemma lemma xpos xpos _ _ head head deprel deprel _ _ _", False),  # CoNLL-2009
        ("id form upos head deprel", False),
        ("form xpos", False),
        ("form xpos B-NP", False),
        ("form upos", True),
        ("form xpos lempos", True),
        ("form lemma xpos", True),
        ("lemma form xpos", True),
        ("xpos form lemma", True),
        ("form xpos lemma UNC upos deprel _", True),
        ("form lemma xpos id head deprel", True),
        ("form lemma upos xpos _ id head deprel", True),
    ],
)
def test_a_layout_is_told_from_its_rows(read, layout, marked, whole_folder):
    assert read(written(layout, marked), whole_folder) == FORMS
    assert read.tally[counts.UNPARSED] == (0 if "head" in layout else 2)
    assert read.tally[counts.PENN_TAGS] == (layout.startswith("id") and "upos" not in layout)
    assert read(written(layout, marked), lemmas=True) == (LEMMAS if "lem" in layout else FORMS)


@given(st.permutations(["id", "form", "lemma", "upos", "head", "deprel", "x"]), st.booleans())
def test_any_order_of_columns_can_be_named(read, names, declared):
    content = written(layout := " ".join(names))
    if declared:
        assert read(f"# global.columns = {layout.upper()}\n{content}", lemmas=True) == LEMMAS
    else:
        assert read(content, lemmas=True, columns=",".join(names)) == LEMMAS
    assert not read.tally[counts.UNPARSED]


def test_joined_files_each_declare_their_columns(read):
    layouts = ["id form upos head deprel", "id upos lemma form"]
    content = "".join(f"# global.columns = {each.upper()}\n{written(each)}" for each in layouts)
    assert read(content, whole_folder=True) == FORMS * 2


def test_a_vertical_file_may_declare_its_attributes(read):
    start = "<!-- #vrt positional-attributes: lemma pos word -->\n"
    assert read(start + written("lemma xpos form", marked=True)) == FORMS


def test_only_some_rows_have_further_columns(read):
    assert read(written(CONLLU).replace("amod\t_\t_", "amod\t_\t_\tnote")) == FORMS


def test_sketch_engines_possessives_are_nouns(read):
    content = written("form xpos lempos", marked=True).replace("\tNNS", "\tNNSZ")
    assert read(content.replace("\tNN\t", "\tNNZ\t").replace("\n.", "\n<g/>\n.")) == FORMS


@pytest.mark.parametrize("layout", ["____ xpos _", "id ____ _ xpos O head deprel"])
def test_masked_words_are_no_corpus_in_any_layout(read, layout):
    with pytest.raises(AdjlibError, match="without its words"):
        read(written(layout))


def test_a_vertical_file_that_changes_its_layout_is_refused(read):
    content = written("form xpos lemma", True) * 2 + written("form lemma xpos id head deprel", True)
    with pytest.raises(AdjlibError, match="line 39: 6 tab-separated columns"):
        read(content)


def test_only_penn_tags_make_a_vertical_file_english(read):
    assert read(written("form xpos", marked=True), language=None) == FORMS
    with pytest.raises(AdjlibError, match="--lang"):
        read(written("form upos", marked=True), language=None)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (written("id form lemma Tag O head deprel"), {}, "the 7 columns .* --columns"),
        (written("form upos"), {"columns": "id,form,upos"}, "2 tab-separated .* 3 are named"),
        (written("form upos"), {"columns": "form,lemma"}, "must name FORM, and UPOS or XPOS"),
        (written("form upos lemma"), {"columns": "form,lemma,upos"}, "tags such as 'we'"),
        (written(CONLLU).replace("\t", " "), {}, "line 1: the columns are separated by spaces"),
        (written("form xpos").replace("\t", " "), {}, "tabs between its columns"),
        (written("form upos").replace("\t", "/").replace("\n", " "), {}, "a word on each line"),
        ("the/at big/jj red/jj dog/nn ./.", {}, "a word on each line"),
        (written("form upos lemma").replace("\t", ","), {}, "tabs between its columns"),
    ],
)
def test_a_tagged_file_that_cannot_be_read_says_why(read, content, options, message):
    with pytest.raises(AdjlibError, match=message) as error:
        read(content, **options)
    assert "--skip-bad" not in str(error.value) and "plain text" not in str(error.value)
