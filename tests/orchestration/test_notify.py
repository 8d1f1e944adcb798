import logging

import pytest

from pitchrank.orchestration import notify as webhook


def test_the_message_is_posted_as_json_that_slack_shows_as_text(receiver, caplog):
    caplog.set_level(logging.DEBUG)
    webhook.notify(f"{receiver.url}/s3cret", "women", "degraded", "<!channel> & co vanished.")

    assert receiver.posted == [
        {
            "text": "pitchrank (women): degraded. &lt;!channel&gt; &amp; co vanished.",
            "content": r"pitchrank (women): degraded. \<!channel\> & co vanished.",
            "allowed_mentions": {"parse": []},
            "dataset": "women",
            "outcome": "degraded",
            "message": "<!channel> & co vanished.",
        }
    ]
    assert "s3cret" not in caplog.text


def test_discord_gets_plain_text_within_its_limit(receiver):
    hostile = "@everyone [a](http://b) **c** " + "\N{SOCCER BALL}\N{GOAL NET}" * 2000
    webhook.notify(receiver.url, "men", "failed", hostile)

    [content] = [body["content"] for body in receiver.posted]
    assert r"\@everyone \[a\](http\://b) \*\*c\*\* " in content
    assert 1998 < len(content.encode("utf-16-le")) / 2 <= 2000


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("{receiver}/broken/s3cret", "HTTP 500"),
        ("{receiver}/stall/s3cret", "Timeout"),
        ("s3cret", "UnsupportedProtocol"),
        ("{receiver}/s3cret\n", "InvalidURL"),
    ],
)
def test_a_failing_webhook_is_a_warning_without_its_url(url, cause, receiver, caplog, monkeypatch):
    if cause == "Timeout":
        monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 0.2)
    caplog.set_level(logging.DEBUG)
    webhook.notify(url.format(receiver=receiver.url), "men", "failed", "No network.")

    [warning] = [record for record in caplog.records if record.levelno == logging.WARNING]
    assert cause in warning.getMessage()
    assert "s3cret" not in caplog.text
