import gzip
import os

import pytest

from paramatch.errors import CancelledError, FileError, LimitError
from paramatch.paraphrases.tables import MAX_LINE_CHARS, read_rules, table_version
from paramatch.text.tokens import Tokenizer

TSV = "buy\tpurchase\nLaid down\tset out\ncafé\tcoffee shop\n"
METEOR = "0.5\nbuy\npurchase\n0.02\nlaid down\nset out\n0.9\n000\nmillion\n"
PPDB1 = (
    "[VB] ||| buy ||| purchase ||| Abstract=0 p(e|f,LHS)=9 p(e|f)=0.1 p(f|e)=3 ||| 0-0\n"
    "[VP] ||| laid down ||| set out ||| p(e|f)=3.0 ||| 0-0 1-1\n"
)
PPDB2 = (
    "[VB] ||| buy ||| purchase ||| PPDB2.0Score=4.5 AGigaSim=NA ||| 0-0 ||| Equivalence\n"
    "[VP] ||| laid down ||| set out ||| PPDB2.0Score=3.1 ||| 0-0 ||| Equivalence\n"
    "[NN] ||| dog ||| animal ||| PPDB2.0Score=4.9 ||| 0-0 ||| ForwardEntailment\n"
    "[NN] ||| imports ||| exports ||| PPDB2.0Score=4.9 ||| 0-0 ||| Exclusion\n"
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="table", tokenizer=None, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rules = read_rules(str(path), tokenizer or Tokenizer("en"), language="en", **options)
        return [f"{' '.join(stored)} > {' '.join(query)}" for stored, query in rules]

    return read


def test_a_tsv_applies_both_ways_in_folded_words(read):
    assert read(TSV) == [
        *("buy > purchase", "purchase > buy", "laid down > set out", "set out > laid down"),
        *("café > coffee shop", "coffee shop > café"),
    ]


@pytest.mark.parametrize(("table", "floor"), [(METEOR, 0.1), (PPDB1, 0.5), (PPDB2, 4)])
def test_published_tables_are_directed_and_scored(read, table, floor):
    assert read(table) == ["buy > purchase", "laid down > set out"]
    assert read(table, min_score=floor) == ["buy > purchase"]


@pytest.mark.parametrize("table", [TSV, METEOR, PPDB1, PPDB2])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n"),
        lambda text: text.rstrip(),
        lambda text: "# a comment\n" + text,
    ],
)
def test_the_way_of_saving_changes_nothing(read, table, save):
    assert read(save(table)) == read(table)


@pytest.mark.parametrize("table", [TSV, METEOR, PPDB2])
def test_gzip(read, table):
    assert read(gzip.compress(table.encode()), "table.gz") == read(table)


@pytest.mark.parametrize(
    "phrase", ["[NP,1] buy", "-lrb- buy", "buy 2", "buy ,", "'s buy", "n't buy", "ill-treat"]
)
def test_ppdb_rules_that_are_not_plain_words_are_skipped(read, phrase):
    assert read(f"[X] ||| {phrase} ||| get ||| p(e|f)=1 ||| 0-0") == []
    assert read(f"[X] ||| get ||| {phrase} ||| p(e|f)=1 ||| 0-0") == []


def test_treebank_clitics_follow_the_tokenizer(read):
    table = "[X] ||| we 'il not ||| we wo n't ||| p(e|f)=1 ||| 0-0"
    assert read(table)[0] == "we'll not > we won't"
    spaces = Tokenizer("en", tokenizer="whitespace")
    assert read(table, tokenizer=spaces)[0] == "we 'll not > we wo n't"


def test_a_rule_fits_straight_and_curly_apostrophes(read):
    assert read("don’t\tdo not") == read("don't\tdo not")
    assert read("0.5\ndo n't\ndo not") == ["don't > do not"]


def test_a_spreadsheets_quotes_and_decimal_commas(read):
    table = '"buy"\t"get"\t"0,6"\n"big"\t"large"\t"0,1"'
    assert read(table, min_score=0.5) == ["buy > get", "get > buy"]


def test_a_header_names_the_columns(read):
    table = "tag\tphrase1\tphrase2\tscore_1_to_2\tscore_2_to_1\nv\tbuy\tget\t0.6\t0.1\nv\t\tx\t1\t1"
    assert read(table, min_score=0.5) == ["buy > get"]
    assert read("a\tb\tlabel\nup\tdown\tExclusion\nbig\tlarge\tEquivalence")[0] == "big > large"


def test_a_third_column_is_a_score_only_when_one_is_asked_for(read):
    assert read("buy\tget\ta note") == ["buy > get", "get > buy"]
    assert read("buy\tget\t0.2\nbig\tlarge", min_score=0.5) == ["big > large", "large > big"]


def test_masked_numbers_must_be_the_same_numbers(read):
    assert read("2 weeks\t14 weeks") == []
    assert read("phase 1\tstage 1")[0] == "phase <number> > stage <number>"


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("buy\tget\n\nalone\n", 3, "two phrases"),
        ("buy\tget\n\tbig\n", 2, "empty"),
        ("buy,get\n", 1, "tab"),
        (METEOR + "high\na\nb\n", 10, "expected a score"),
        (METEOR + "nan\na\nb\n", 10, "expected a score"),
        (METEOR + "0.1\nbuy\n", 10, "ends before"),
        (PPDB1 + "[X] ||| buy\n", 3, "fields"),
        (PPDB2.replace("3.1", "x"), 2, "expected a score"),
        (PPDB2.replace("Exclusion", "Excl"), 4, "unknown label"),
        (TSV.encode("cp1252"), 3, "UTF-8"),
        ("a\tthe\n" * 30_000 + "\0", 30_001, "UTF-8"),
        (TSV + "x" * (MAX_LINE_CHARS + 1), 4, "over"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_bad_line_is_named(read, content, line, cause):
    with pytest.raises(FileError, match=f"table, line {line}: .*{cause}"):
        read(content)


def test_a_replacement_character_is_text(read):
    assert read("0.1\ncaf\ufffd\ncafe\n" + METEOR) == read(METEOR)  # METEOR's own table has some


def test_a_cut_archive_is_refused(read):
    with pytest.raises(FileError, match="damaged"):
        read(gzip.compress(TSV.encode())[:-9], "table.gz")


def test_an_archive_that_unpacks_without_end_is_refused(read):
    with pytest.raises(LimitError):
        read(gzip.compress((b" " * 9999 + b"\n") * 4000), "table.gz")


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(FileError, match="absent"):
        list(read_rules(str(tmp_path / "absent"), Tokenizer(), language="en"))
    with pytest.raises(FileError, match="absent"):
        table_version(str(tmp_path / "absent"))


def test_a_long_table_streams_across_blocks(read):
    assert read(METEOR * 9000) == read(METEOR) * 9000


def test_progress_can_cancel(read):
    def cancel(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        read(METEOR, progress=cancel)


def test_the_version_follows_the_file(tmp_path):
    path = tmp_path / "table"
    path.write_text("a\tthe")
    before = table_version(str(path))
    assert table_version(str(path)) == before
    os.utime(path, (1, 1))
    assert table_version(str(path)) != before


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("ppdb/ppdb-1.0-raw-sample.txt", 0, 0),
        ("ppdb/ppdb-2.0-raw-sample.txt", 20, 100),
        ("ppdb/ppdb-2.0-lexical-equivalence.tsv.gz", 50_000, 2 * 29_637),
        ("meteor/paraphrase-en-mutual.tsv.gz", 2 * 132_088, 2 * 132_088),
        ("default-en.tsv", 11_000, 2 * 5_665),
    ],
)
def test_real_tables_load(shared_data, name, least, most):
    rules = read_rules(str(shared_data / "language" / name), Tokenizer(), language="en")
    assert least <= sum(1 for _ in rules) <= most
