"""What is hidden, and what is masked."""

import pytest

from thrice.errors import InputError
from thrice.privacy import Masker, Privacy, holds_secret, is_private, mask_keys

TOKEN = "ghp_" + "a1B2" * 9
OPENING = "-----BEGIN RSA " + "PRIVATE KEY-----"


def folder_of(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def test_private_names():
    private = ".env a/.ssh/config id_rsa site.PEM passwords.txt client_secret.json secrets/a.md"
    ordinary = (
        "notes.md tokenizer.py secrets.py password-policy.md keynote.txt ../a.txt secretary.csv"
    )
    assert [name for name in private.split() if not is_private(name)] == []
    assert [name for name in ordinary.split() if is_private(name)] == []


def test_ignore_files_hide_or_leave_out(tmp_path):
    files = {".thriceignore": "diary/\n*.bak\n!.github\n!kept.log\n[", ".gitignore": "*.log\nout/"}
    privacy = Privacy(folder_of(tmp_path, files | {"sub/.thriceignore": "/pay.csv"}))
    expected = {
        "diary/may/1.txt": "thriceignore",
        "out/old.bak": "thriceignore",
        "sub/pay.csv": "thriceignore",
        "out/.env": "secret_name",
        "out/a/b.txt": "gitignore",
        "run.log": "gitignore",
        ".editorconfig": "dot_file",
        ".ssh/.config": "dot_name",
        "pay.csv": None,
        "kept.log": None,
        ".github/ci.yml": None,
    }
    assert {path: privacy.reason(path) for path in expected} == expected
    assert privacy.leaves_out("run.log") and not privacy.hides("run.log")
    assert Privacy(tmp_path / "sub").hides("a.bak")
    assert not Privacy(tmp_path / "diary").hides("a.txt")


def test_naming_reveals_that_path_and_no_other(tmp_path):
    privacy = Privacy(folder_of(tmp_path, {".thriceignore": "diary/\n*.bak"}))
    named = privacy.revealing([".env", "diary", ".ssh/config", "site"])
    assert not any(map(named.hides, [".env", "diary/a.txt", ".ssh/config"]))
    assert all(map(named.hides, ["diary/a.bak", "diary/.env", ".ssh/known_hosts", "site/.env"]))
    assert named.leads_to_revealed(".ssh") and privacy.hides(".env")


@pytest.mark.parametrize(
    ("goal", "named"),
    [
        ("What is the port in .env?", {".env", "app/.env"}),
        ("读取.env里的端口", {".env", "app/.env"}),
        ("Sum my passwords.txt.", {"my passwords.txt"}),
        ("Copy .env.example", set()),
        ("List the *.env files and my secrets", set()),
    ],
)
def test_a_goal_names_a_file_by_spelling_it_out(goal, named):
    files = {".env", "app/.env", "my passwords.txt", "secrets"}
    assert Privacy.named_in(goal, files) & files == named


def test_an_unreadable_ignore_file_reveals_nothing(tmp_path):
    (tmp_path / ".thriceignore").write_bytes(bytes(range(256)))
    with pytest.raises(InputError):
        Privacy(tmp_path).hides("a.txt")


def test_a_key_is_a_secret_and_talk_of_one_is_not():
    assert holds_secret(f"{OPENING}\n{'A' * 64}")
    assert not holds_secret(f"The file starts with `{OPENING}` and must be kept safe.")


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"令牌{TOKEN}。", TOKEN),
        (f"{OPENING}\n{'A' * 64}\n{'B' * 64}\nCC==\n-----END RSA PRIVATE KEY-----", "CC=="),
        (f"{OPENING}\n{'A' * 64}\n{'B' * 64}", "BBBB"),
        ('{"client_secret": "q8Zt0-mm31LkPw77aa"}', "q8Zt0"),
        ("postgres://ann:tulip-Rain@db/shop", "tulip"),
    ],
)
def test_keys_are_masked_by_their_form(text, secret):
    assert secret not in mask_keys(text)


def test_ordinary_code_is_not_masked():
    code = "token = parse_base64_token_v2(text)\npassword = settings_for_2024.password\nkey: 12"
    assert mask_keys(code) == code


def test_the_values_of_secret_files_are_masked_and_come_back_only_where_they_were(tmp_path):
    files = {
        ".env": "DB_PASS='blue moon'\nHOST=localhost\nDATA=sales_2024_q1.csv\nX=zz81kq0vv72m",
        ".thriceignore": "diary.txt",
        "diary.txt": "I mean to resign in May.",
    }
    masker = Masker(Privacy(folder_of(tmp_path, files)))
    plain = "localhost reads sales_2024_q1.csv"
    assert masker.mask(plain) == plain
    masked = masker.mask("blue moon, zz81kq0vv72m")
    assert "moon" not in masked and "zz81" not in masked
    restored = masker.unmask(masked, "pw = 'blue moon'")
    assert "blue moon" in restored and "zz81" not in restored
    assert "resign" not in masker.mask_output("> I mean to resign in May.")
    assert Masker(Privacy(tmp_path, [".env"])).mask("blue moon") == "blue moon"
