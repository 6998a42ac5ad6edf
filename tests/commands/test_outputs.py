"""An output replaces only an empty file or an earlier output of its own kind."""

import shutil
import sys

import pytest
import toy

COMMANDS = {
    "table": "extract en_toy-ud-dev.conllu",
    "model": "train input.tsv --vectors {language}.vec",
    "scores": "score input.tsv --model saved",
}
OTHERS = {
    "notes.txt": b"Chapter one\n",
    "photo.png": b"\x89PNG\r\n\x1a\n\0\0",
    "damaged.gz": b"\x1f\x8b\x08",
    "stimuli.csv": b"language,side,adj1,adj2\nen,before,big,red\n",
    "annotated.tsv": b"language\tside\tadj1\tadj2\tnote\nen\tbefore\tbig\tred\tmine\n",
    "weights.safetensors": b"\x02\0\0\0\0\0\0\0{}",
}


@pytest.mark.parametrize("kind", COMMANDS)
def test_what_each_command_may_replace(run, desk, kind):
    shutil.copy("table.tsv", "input.tsv")
    shutil.copy("model", "saved")
    (desk / "empty").touch()
    for name, line in COMMANDS.items():
        assert run(f"{line} -o {name}")[0] == 0
    for name, content in OTHERS.items():
        (desk / name).write_bytes(content)
    toy.ud_release(desk / "ud.tgz")
    shutil.make_archive("ud", "zip", base_dir="es.vec")
    for name in [*OTHERS, *COMMANDS.keys() - {kind}, "ud.tgz", "ud.zip", "en.vec", "es.vec"]:
        before = (desk / name).read_bytes()
        status, _, err = run(f"{COMMANDS[kind]} -o {name}")
        assert status == 1 and f"{name} holds" in err
        assert (desk / name).read_bytes() == before
    for name in (kind, "empty"):
        assert run(f"{COMMANDS[kind]} -o {name}")[0] == 0


@pytest.mark.parametrize(
    "line",
    [
        "extract ./table.tsv -o table.tsv",
        "extract link.tsv -o table.tsv",
        "extract table.tsv -o link.tsv",
        "extract -o table.tsv",
        "extract . --format table -o table.tsv",
        "train table.tsv --vectors . -o model",
        "score table.tsv --model model -o model",
    ],
)
def test_an_input_is_never_replaced(run, desk, monkeypatch, line):
    (desk / "link.tsv").symlink_to("table.tsv")
    with open("table.tsv") as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        status, _, err = run(line)
    assert status == 1 and "is also an input" in err


def test_a_folder_of_corpora_may_hold_its_own_table(run):
    assert run("extract . -o table.tsv")[0] == 0
