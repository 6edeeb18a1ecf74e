import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.claude import imports, names


def test_an_import_spans_its_at_sign_and_path():
    text = "\ufeff# é\r\n\r\n- See **@my\\ notes.md**, then @b.md#part."
    found = [(text[each.start : each.end], each.path) for each in imports.find(text)]
    assert found == [("@my\\ notes.md", "my notes.md"), ("@b.md", "b.md")]


@pytest.mark.parametrize(
    ("path", "spelled"),
    [("a b.md", "@a\\ b.md"), ("é.md", "@./é.md"), ("c#.md", None), ("__x__.md", None)],
)
def test_spelling_a_path(path, spelled):
    assert imports.spell(path) == spelled


@settings(max_examples=300)
@given(st.text("a é_*`[]()<>#@\\.-", min_size=1, max_size=6))
def test_a_spelled_import_names_its_path(stem):
    if spelled := imports.spell(f"{stem}.md"):
        found = imports.find(f"Text\n\n{spelled}\n@next.md\n")
        assert [each.path.removeprefix("./") for each in found] == [f"{stem}.md", "next.md"]


@pytest.mark.parametrize("name", [".env", "a/.env.production", "id_rsa", "tls.pem", "Secrets.json"])
def test_secrets_files(name):
    assert names.is_secret(name)


@pytest.mark.parametrize("name", [".env.example", "id_rsa.pub", "secrets.md", "environment.txt"])
def test_files_that_only_look_like_secrets(name):
    assert not names.is_secret(name)
