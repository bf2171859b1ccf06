"""Links with a sentence's punctuation after them, and addresses that lead nowhere."""

from urllib.parse import quote

import pytest

from tests.support.servers import fetch

ENDINGS = [*".,)!;:'*_>]\"”’»。、）」！？…\u200b ", "...", ").", "!)", "/.", "。来てね", "—come", "🎉"]


@pytest.mark.parametrize("link", ["/", "/daily", "/race/aB3", "/deal/1?draw=3", "/games?deal=%E3%81%82%26&status=won"])
async def test_a_link_opens_whatever_punctuation_follows_it(shared_server, link):
    assert (await fetch(shared_server.port, link)).status == 200
    for ending in ENDINGS:
        for spelt in {quote(ending, safe=".,)!;:'*]/"), "".join(f"%{byte:02x}" for byte in ending.encode())}:
            reply = await fetch(shared_server.port, link + spelt)
            assert (reply.status, reply.headers.get("location")) == (302, link), spelt


async def test_punctuation_goes_under_a_path_too_and_before_a_query_that_was_added(start_local):
    server = await start_local(public_url="https://example.org/cards")
    meant = {"/cards.": "/cards", "/cards/).": "/cards", "/cards/daily.?from=chat": "/cards/daily?from=chat"}
    assert {link: (await fetch(server.port, link)).headers["location"] for link in meant} == meant


@pytest.mark.parametrize("path", ["/nope", "/nope.", "/race/a/b", "/race/", "/deal/1.5", "//example.org/.", "/a%ff."])
async def test_an_unknown_address_gets_the_page_in_the_visitors_language(shared_server, path):
    reply = await fetch(shared_server.port, path, Accept_Language="de")
    assert (reply.status, reply.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert '<html lang="de">' in reply.body.decode()
    again = await fetch(shared_server.port, path, Accept_Language="de", If_None_Match=reply.headers["etag"])
    assert again.status == 404
