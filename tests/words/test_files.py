import pytest

from swimlab.words.files import read_text, write_text


@pytest.mark.parametrize("name", ["~party.csv", "~$x.csv", "~root", "~drafts/a.csv", "~/a.csv"])
def test_a_name_may_start_with_a_tilde(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "~drafts"))
    (tmp_path / "~drafts").mkdir()
    write_text(name, "é")
    assert read_text(name) == read_text(tmp_path / name.replace("~/", "~drafts/")) == "é"


@pytest.mark.parametrize("name", ["missing/rules.toml", "file/rules.toml", "folder"])
def test_a_place_that_cannot_hold_a_file_is_refused_by_its_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(ValueError, match=f"“{name}”"):
        write_text(name, "")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "folder"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Þórr", "O’Neil", "Œil ½", "Orla"])
def test_each_way_that_a_spreadsheet_saves_text(name, encoding):
    text = f"Name,Str,Con\n{name},15,12\n"
    assert read_text(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("name", ["Иван", "✓", "李", "💪", "−1", "╔═══╗ ░▒▓ ©®±§"])
def test_good_utf_8_is_never_taken_for_something_else(name):
    text = f"Name,Str,Con\n{name},15,12\n"
    assert read_text(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "workbook.*paste"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook.*paste"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81\x8d", "CSV UTF-8"),
        ("Str,Con".encode("utf-16-le"), "CSV UTF-8"),
    ],
)
def test_what_is_not_text_is_refused_as_what_it_is(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_text(data)
