"""A real browser for the tests: Chromium if it is on PATH, or else Firefox from conda-forge."""

import asyncio
import shutil
from contextlib import contextmanager

import rattler
from filelock import FileLock
from playwright.sync_api import sync_playwright

from pitchrank.sampling.cache import cache_folder, scratch

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
UNWANTED_FEATURES = [
    # Each new window would draw its address bar as web pages, which costs more than the report.
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIReloadButton",
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
    # Playwright's own list, which this one replaces.
    "AvoidUnnecessaryBeforeUnloadCheckSync,BoundaryEventDispatchTracksNodeRemoval,PaintHolding",
    "DestroyProfileOnBrowserClose,DialMediaRouteProvider,GlobalMediaControls,HttpsUpgrades",
    "LensOverlay,MediaRouter,OptimizationHints,ThirdPartyStoragePartitioning,Translate",
]
QUIET = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Playwright drives a stock Firefox by WebDriver BiDi. Its 1.66 sends a command that this one lacks.
FIREFOX = "157"
PACKAGES = [f"firefox {FIREFOX}.*", "gtk3", "alsa-lib", "dbus", "fonts-conda-forge"]
ALWAYS_DARK = {"layout.css.prefers-color-scheme.content-override": 0}  # a page cannot ask for it


@contextmanager
def launched():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    firefox = None if chromium else _firefox()  # before Playwright starts its own event loop
    with sync_playwright() as playwright:
        if chromium:
            yield playwright.chromium.launch(executable_path=chromium, args=QUIET)
        else:
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=firefox, firefox_user_prefs=ALWAYS_DARK
            )


def _firefox():
    prefix = cache_folder("browsers") / f"firefox-{FIREFOX}"
    installed = prefix / "installed"
    with FileLock(prefix.with_name("install.lock")), scratch() as downloads:
        if not installed.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(_install(prefix, downloads))
            installed.touch()
    return prefix / "bin" / "firefox"


async def _install(prefix, downloads):
    records = await rattler.solve(
        ["conda-forge"],
        PACKAGES,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
