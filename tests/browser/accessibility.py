from axe_playwright_python.async_playwright import Axe


async def assert_accessible(page):
    """axe-core finds nothing serious in the page as it stands."""
    found = (await Axe().run(page)).response["violations"]
    serious = {
        fault["id"]: [node["html"] for node in fault["nodes"]]
        for fault in found
        if fault["impact"] in ("serious", "critical")
    }
    assert not serious, serious
