from tests.browser.profiles import Profiles


async def test_an_error_in_a_page_is_a_fault(browser, shared_server):
    profiles = Profiles(browser)
    page = await profiles.open(f"{shared_server.url}/healthz", {}, wire=None, artwork=True, options={})
    async with page.context.expect_event("weberror"):
        await page.evaluate("reportError(new Error('thrown'))")
    await profiles.close()
    (fault,) = profiles.faults
    assert "thrown" in fault
