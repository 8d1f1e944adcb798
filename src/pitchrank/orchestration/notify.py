"""Tell a webhook that a run failed or was degraded, or that there is a new ranking."""

import html
import logging
import re
from contextlib import suppress

import httpx

from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.query.connection import connect
from pitchrank.query.news import news
from pitchrank.settings import load_settings

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
MAX_MESSAGE_LENGTH = 2000


def notify_for(home: Home, outcome: str, message: str) -> None:
    """Notify the webhook in a dataset's settings, if there is one."""
    with suppress(PitchrankError):  # an unreadable file names no webhook
        if url := load_settings(home, only=["webhook_url"]).webhook_url:
            notify(url.get_secret_value(), home.dataset, outcome, message)


def announce(home: Home, run_id: int) -> None:
    """The run has published, so a failure is only logged."""
    try:
        with connect(home) as db:
            message = news(db, run_id)
    except PitchrankError as error:
        logger.warning("The new ranking was not announced: %s", error)
    else:
        if message:
            notify_for(home, "new ranking", message)


def notify(webhook_url: str, dataset: str, outcome: str, message: str) -> None:
    """POST the outcome as JSON. A failure is only logged, and never with the URL, a secret."""
    message = message[:MAX_MESSAGE_LENGTH]
    text = f"pitchrank ({dataset}): {outcome}. {message}"
    body = {
        # Slack reads `<...>` as a link or a mention, and a message can quote a feed.
        "text": html.escape(text, quote=False),
        "content": _for_discord(text),
        "allowed_mentions": {"parse": []},
        "dataset": dataset,
        "outcome": outcome,
        "message": message,
    }

    def hides_the_url(record: logging.LogRecord) -> bool:
        return False

    request_log = logging.getLogger("httpx")
    request_log.addFilter(hides_the_url)
    try:
        with httpx.stream("POST", webhook_url, json=body, timeout=TIMEOUT_SECONDS) as response:
            if not response.is_success:
                logger.warning("The webhook was not notified: HTTP %d.", response.status_code)
    except Exception as error:
        logger.warning("The webhook was not notified: %s.", type(error).__name__)
    finally:
        request_log.removeFilter(hides_the_url)


def _for_discord(text: str) -> str:
    """Markdown, links and mentions are escaped. The limit is counted in UTF-16's units."""
    escaped = re.sub(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^-", r"\\\g<0>", text, flags=re.MULTILINE)
    return escaped.encode("utf-16-le")[: 2 * MAX_MESSAGE_LENGTH].decode("utf-16-le", "ignore")
