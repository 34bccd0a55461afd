"""`make bench`. Run nothing else on the machine meanwhile."""

import argparse

from playwright.sync_api import sync_playwright

from morale.site.build import site_files
from tests.bench import adventure, decade, opening, reading, startup, taps, window
from tests.bench.stock import stock_files
from tests.browser.hosting import Hosted

PARTS = ("start", "throttled", "snapshot", "decade", "taps", "window", "adventure", "reading", "opening")

parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument("--rounds", type=int, default=3, help="new browser profiles for each site")
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
arguments = parser.parse_args()

files = site_files()
sites = {"ours": Hosted(files), "stock": Hosted(stock_files())}
with sync_playwright() as playwright:
    if "start" in arguments.only:
        startup.report(playwright, sites, arguments.rounds, throttled=False)
        startup.report_bytes(sites)
    if "throttled" in arguments.only:
        startup.report(playwright, sites, max(1, arguments.rounds // 3), throttled=True)
    if "snapshot" in arguments.only:
        startup.report_snapshot(playwright, sites["ours"], arguments.rounds)
    if "decade" in arguments.only:
        decade.report(playwright, sites["ours"], arguments.rounds)
        startup.report_long_fight(playwright, sites["ours"])
    if "taps" in arguments.only:
        taps.report(playwright, sites["ours"])
    if "window" in arguments.only:
        window.report(playwright, sites["ours"])
    if "adventure" in arguments.only:
        adventure.report(playwright, sites)
if "reading" in arguments.only:
    reading.report()
if "opening" in arguments.only:
    opening.report()
