import pytest

from tests.folders import fill, needs_posix, picture

HIDDEN = [".env", "src/server.pem", "diary/may.txt", ".git/config", "node_modules/.npmrc"]
READ_EVERYTHING = """import os
for top in ('.', '/run/original'):
    for parent, _, names in os.walk(top):
        for name in names:
            try: print(open(os.path.join(parent, name)).read())
            except OSError: pass"""


@pytest.fixture
def folder(folder):
    return fill(folder, {".thriceignore": "diary\nnode_modules\n", **dict.fromkeys(HIDDEN, "hush")})


@pytest.mark.parametrize("are_large", [False, True])
@needs_posix
def test_only_the_users_check_reads_them(confined, open_copy, stop, request, are_large):
    if are_large:
        request.getfixturevalue("all_large")
    workspace = open_copy()
    for _ in range(2):
        printed = confined.run_python(READ_EVERYTHING, workspace, stop, 30).output
        assert "one" in printed
        assert "hush" not in printed
        check = confined.run(f"cat {' '.join(HIDDEN)}", workspace, stop, 30, users_check=True)
        assert check.output == "hush" * len(HIDDEN)
    assert not workspace.changes()


def test_they_are_not_in_the_copy_even_without_a_sandbox(open_copy):
    assert picture(open_copy().path).keys() == {"a.txt", "src", "src/b.py"}


def test_a_file_that_the_user_names_is_there(sandbox, open_copy, stop):
    workspace = open_copy()
    workspace.reveal(["diary/may.txt"])
    assert sandbox.run_python(READ_EVERYTHING, workspace, stop, 30).output.count("hush") in (1, 2)
    assert sandbox.run_python("print(open('diary/may.txt').read())", workspace, stop, 30).ok


@needs_posix
def test_a_deleted_folder_keeps_them(confined, folder, open_copy, stop, store):
    workspace = open_copy()
    assert confined.run("rm -r src", workspace, stop, 30).ok
    store.keep("run", folder, workspace.changes())
    assert store.apply("run") == ["src/b.py"]
    assert list(picture(folder / "src")) == ["server.pem"]


@needs_posix
def test_one_that_is_written_over_is_a_loss_and_is_not_shown_or_stored(
    confined, folder, open_copy, stop, store, home
):
    workspace, before = open_copy(), picture(folder)
    assert confined.run("echo A=1 >> .env; mv src code", workspace, stop, 30).ok
    changes = workspace.changes()
    assert changes.lost == [(".env", "overwritten")]
    assert ("src/server.pem", "code/server.pem") in changes.moves
    store.keep("run", folder, changes)
    assert "hush" not in changes.unified()
    assert not any(b"hush" in file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert "hush" not in confined.run_python(READ_EVERYTHING, workspace, stop, 30).output
    store.apply("run")
    store.undo("run")
    assert picture(folder) == before
