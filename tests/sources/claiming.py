"""Fetching a source's claims from the loopback server, on a chosen day."""

from datetime import date

from pitchrank import clock
from pitchrank.registry import load_registry
from pitchrank.sources.catalogue import download_files
from pitchrank.sources.download import Limits
from pitchrank.validation.claims import review_claims
from pitchrank.validation.matches import in_words
from tests import worlds

TODAY = date(2019, 10, 2)
REGISTRIES = {dataset: load_registry(dataset) for dataset in ("men", "women")}


def files_on(day, source, raw_dir, dataset="men"):
    with worlds.on(day):
        return download_files(source, dataset, Limits(retry_wait_seconds=0), raw_dir)


def claims_on(day, source, raw_dir, dataset="men"):
    files = files_on(day, source, raw_dir, dataset)
    with worlds.on(day):
        return review_claims(source, files, REGISTRIES[dataset], clock.now())


def told(rows):
    return [in_words(row) for _, row in rows.iterrows()]
