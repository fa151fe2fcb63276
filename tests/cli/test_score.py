import pytest

from paramatch.cli.main import main


def score(tmp_path, content, *flags, name="pairs.tsv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return main(["score", *flags, str(tmp_path / name)])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pairs.tsv", 'a b\ta c\n"é\t\n'),
        ("pairs.tsv", '\ufeffMy pairs\t\r\nQuery\tStored\r\n\r\na b\ta c\tmore\r\n"é\t\r\n\t\r\n'),
        ("pairs.txt", 'id\treference\thypothesis\n1\ta c\ta b\n2\t\t"é'.encode("utf-16")),
        ("pairs.csv", 'a b,a c\n"é,\né",\n'),
    ],
)
def test_one_number_a_row(tmp_path, capsys, name, content):
    assert score(tmp_path, content, name=name) == 0
    assert capsys.readouterr() == ("0.500000000\n0.000000000\n", "")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [([], 2 / 3), (["--no-punctuation"], 1), (["--no-mask-numbers"], 1 / 3)],
)
def test_settings(tmp_path, capsys, flags, expected):
    score(tmp_path, "Page 4.\tpage 5!\n", *flags)
    assert float(capsys.readouterr().out) == pytest.approx(expected)


def test_meteor_says_which_stages_it_used(tmp_path, capsys):
    score(tmp_path, "a\ta\n", "--metric", "meteor", "--language", "sv")
    assert "meteor:stages=exact+stem|language:sv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tb\nc, d\n", "line 2: has 1 of the 2 cells needed; tabs divide them"),
        (b"a\tb\n\xe9\tb\n", "line 2: is not Unicode text"),
        ("a\tb\na\t" + "b" * 20_001, "line 2: a segment is over 20,000 characters"),
        ("a\tb\na\t" + "b " * 1001, "line 2: ter takes segments of up to 1,000 tokens"),
    ],
    ids=["one cell", "Latin-1", "characters", "tokens"],
)
def test_a_bad_row_is_named_and_nothing_is_printed(tmp_path, capsys, content, message):
    assert score(tmp_path, content, "--metric", "ter") == 1
    out, err = capsys.readouterr()
    assert (out, message in err) == ("", True)


def test_the_list_has_the_appendixs_rows(capsys):
    assert main(["score", "--list"]) == 0
    assert "lev:item=lemma,size=6,weighting=ignore-case" in capsys.readouterr().out
