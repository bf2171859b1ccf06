"""Which language a browser is served, and that the catalogues fit what the server says."""

import re
import shutil

import pytest
from babel.messages import Message

from klondike.phrases import LANGUAGES, sentences
from klondike.shipped import shipped
from klondike.web import languages
from klondike.web.files import Files
from klondike.web.languages import translations
from server import catalogues
from tests.support.servers import fetch

DRAFT = b"""
msgid "Done"
msgstr "Fertig"

msgctxt "time"
msgid "Left"
msgstr "Rest"

msgid "{count} move"
msgid_plural "{count} moves"
msgstr[0] "{count} Zug"
msgstr[1] "{count} Schritte"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} Karte"
msgstr[1] ""

#, fuzzy
msgid "Unsure"
msgstr "Vielleicht"

msgid "Missing"
msgstr ""
"""


async def test_the_page_is_in_the_picked_language_or_else_the_browsers_and_names_only_its_catalogue(shared_server):
    for accepted, cookie, language in [
        ("", "", "en"),
        ("de-CH", "", "de"),
        ("nl, FR-ca;q=0.8, en;q=0.7", "", "fr"),
        ("en;q=0.5, es-Latn-419", "", "es"),
        ("fr;q=0, es;q=much, *", "", "en"),
        *((f"{tag},en;q=0.8", "", "en") for tag in ("zh-TW", "zh-HK", "zh-mo", "zh-Hant", "zh-Hant-CN", "zh_TW")),
        *((f"{tag},en;q=0.8", "", "zh") for tag in ("zh", "zh-CN", "zh-SG", "zh-Hans-HK", "zh-TW,zh-CN;q=0.9")),
        ("zh-TW,zh;q=0.9,ja;q=0.8", "", "ja"),
        ("de-DE-1996-x-private", "", "de"),
        ("de", "other=1; klondike-language=ja", "ja"),
        ("de", "klondike-language=en", "en"),
        ("de", "klondike-language=klingon; not-klondike-language=fr", "de"),
    ]:
        reply = await fetch(shared_server.port, "/", Accept_Language=accepted, Cookie=cookie)
        page = reply.body.decode()
        assert f'<html lang="{language}">' in page, (accepted, cookie)
        assert set(re.findall(r"/locales/(\w\w)\.\w+\.js", page)) == {language} - {"en"}
        assert ("Klondike needs JavaScript." in page) == (language == "en")
        assert {"Accept-Language", "Cookie"} <= set(reply.headers["vary"].split(", "))


async def test_a_regional_catalogue_is_preferred_and_needs_only_what_differs(local, monkeypatch, tmp_path):
    for tag in ("de-CH", "zh-Hant"):
        monkeypatch.setitem(LANGUAGES, tag, tag)
    wanted = {"de-ch-1996": "de-CH", "de-AT": "de", "zh-TW": "zh-Hant", "zh-HK": "zh-Hant", "zh": "zh"}
    for accepted, language in wanted.items():
        assert f'lang="{language}"' in (await fetch(local.port, "/", Accept_Language=accepted)).body.decode()
    assert b'lang="de-CH"' in (await fetch(local.port, "/", Cookie="klondike-language=de-CH")).body
    assert languages.fallbacks("zh-Hant") == []
    shutil.copytree(shipped("client"), tmp_path, dirs_exist_ok=True)
    (tmp_path / "locales/de-CH.po").write_text('msgid "Close"\nmsgstr "Schliessen"\n')
    texts = (await Files(tmp_path).catalogue("de-CH")).texts
    assert (texts["Close"], texts["Menu"]) == ("Schliessen", "Menü")


def test_sentences_are_parted_by_a_space_except_after_a_wide_full_stop():
    both = sentences("One.", "Two.")
    assert (str(both), str(both.translated({"One.": "一。", "Two.": "二。"}))) == ("One. Two.", "一。二。")


def test_a_text_that_is_unfinished_stays_english():
    assert translations(DRAFT) == {
        "Done": "Fertig",
        "time\x04Left": "Rest",
        "{count} move": ["{count} Zug", "{count} Schritte"],
    }


def test_every_language_has_a_catalogue_that_says_who_translated_it():
    files = {path.stem: path.read_text().splitlines()[0] for path in catalogues.LOCALES.glob("*.po")}
    assert set(files) == set(LANGUAGES) - {"en"}
    assert all("model-translated" in header for header in files.values())


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("Blatt {deal}", None),
        ("", "has no translation"),
        ("Blatt", "is translated with other placeholders"),
        ("Blatt {Blatt}", "is translated with other placeholders"),
        ("Blatt {deal", "is translated with other placeholders"),
    ],
)
def test_the_check_finds_a_missing_or_broken_translation(translation, fault):
    assert catalogues.fault_in(Message("Deal {deal}"), Message("Deal {deal}", translation), complete=True) == fault


def test_only_marked_texts_are_extracted_and_an_f_string_is_a_fault():
    code = b"""
FULL, SQL = translatable("It is full."), "Select one."
def join():
    logger.info("Somebody has joined.")
    throttle = Throttle(limits.joins, "Too many.")
    raise NotFound("Race {race} is full.", race=phrase("the last"), kind="race")
"""
    assert catalogues.marked_texts(code) == ["It is full.", "Too many.", "Race {race} is full.", "the last"]
    assert list(catalogues.formatted_lines(code)) == []
    assert list(catalogues.formatted_lines(b'\nraise Forbidden(f"It has {size} racers.")')) == [2]
