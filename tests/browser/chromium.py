"""The browser, and the devices that it stands in for."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

PATIENCE_MS = 20_000

# Chromium resolves this name to loopback, yet treats it like any other computer on a home network.
HOME_NETWORK_NAME = "kitchen.test"

UNWANTED_FEATURES = [
    # The address bar's pop-ups take longer to load, in every new profile, than the page under test.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's own, so it repeats what matters of that.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter", "AimEnabled"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    "RenderDocument",  # It makes a new frame and compositor for every navigation, which is slow.
]

FRUGAL = [
    # No test reads pixels. With no memory for tiles, Chromium still lays out and animates pages, but paints nothing.
    "--force-gpu-mem-available-mb=0",
    *("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),
    *("--disable-site-isolation-trials", "--enable-features=NetworkServiceInProcess2"),
    "--js-flags=--no-maglev --no-opt",  # No page lives long enough to repay the optimizing compilers.
]


def screen(width, height):
    return {"viewport": {"width": width, "height": height}}


DESKTOP = screen(1280, 800) | {"reduced_motion": "reduce"}
PHONE = screen(360, 640) | {"has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | screen(740, 360)
MOVING = {"reduced_motion": "no-preference"}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@asynccontextmanager
async def launched(path, *flags):
    flags = [*flags, f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1", "--no-proxy-server"]
    flags.append(f"--disable-features={','.join(UNWANTED_FEATURES)}")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        await browser.close()
