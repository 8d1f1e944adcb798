"""The Prefect session in which a command calls flows. Importing this does not import Prefect."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import httpx

from pitchrank.errors import PitchrankError
from pitchrank.orchestration.local_server import (
    LOOPBACK,
    START_UP_SECONDS,
    LocalServer,
    temporary_server,
)
from pitchrank.overheads import spare_the_collector

CONNECT_SECONDS = 15
FLUSH_SECONDS = 30


@contextmanager
def prefect_session() -> Iterator[None]:
    """Use the Prefect server that the user configured, or else a temporary one.

    Enter it before importing a flow: the temporary server then loads while this process does.
    """
    spare_the_collector()
    with ExitStack() as stack:
        # Only Prefect can tell whether a profile names a server, and it is slow to import,
        # so the temporary one starts first and is dropped if it proves needless.
        server = None
        if not os.environ.get("PREFECT_API_URL"):
            server = stack.enter_context(temporary_server())
        silence_prefect()
        if server and not configured_api_url():
            stack.enter_context(connected_to(server, keep_logs=False))
        else:
            stack.close()
            require_reachable()
        try:
            yield
        finally:
            _flush_records()


def configured_api_url() -> str | None:
    """The server named by PREFECT_API_URL or by the active Prefect profile."""
    from prefect.settings import get_current_settings

    return get_current_settings().api.url or None


def require_reachable() -> None:
    """Fail with one message unless the configured server answers and accepts our credentials."""
    from prefect import get_client
    from prefect.settings import PREFECT_CLIENT_MAX_RETRIES, temporary_settings

    try:
        with temporary_settings({PREFECT_CLIENT_MAX_RETRIES: 1}):
            settings = {"timeout": CONNECT_SECONDS}
            with get_client(httpx_settings=settings, sync_client=True) as client:
                client.read_flows(limit=1)
    except (httpx.HTTPError, httpx.InvalidURL, RuntimeError, ValueError) as error:
        cause = str(error.__cause__ or error).partition("\n")[0]
        raise PitchrankError(
            f"Cannot use the Prefect server at {configured_api_url()}: {cause}. Start it, or "
            "remove PREFECT_API_URL from the environment and your Prefect profile to do without."
        ) from error


@contextmanager
def connected_to(server: LocalServer, *, keep_logs: bool) -> Iterator[None]:
    """Point this process, its threads and its children at a local server."""
    from prefect.context import refresh_global_settings_context

    variables = {
        "PREFECT_API_URL": server.api_url,
        "PREFECT_API_REQUEST_TIMEOUT": str(START_UP_SECONDS),
        "PREFECT_CLIENT_CSRF_SUPPORT_ENABLED": "false",
        "PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED": "false",
        "PREFECT_LOGGING_TO_API_ENABLED": str(keep_logs),
        "PREFECT_RESULTS_LOCAL_STORAGE_PATH": str(server.results),
        "no_proxy": _bypass_proxy(),
    }
    previous = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    refresh_global_settings_context()
    try:
        yield
    except PitchrankError:
        raise
    except Exception as error:
        if server.process.poll() is not None:
            raise server.failure() from error
        raise
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(previous)
        refresh_global_settings_context()


def silence_prefect() -> None:
    """Keep Prefect's log off the terminal, unless PREFECT_DEBUG_MODE asks for it."""
    import prefect.main  # noqa: F401 (this import installs the handlers)
    from prefect.settings import get_current_settings

    if get_current_settings().debug_mode:
        return
    for logger in (logging.getLogger(), logging.getLogger("prefect._internal")):
        for handler in logger.handlers:
            if handler.name in ("console", "debug"):
                handler.setLevel(logging.CRITICAL + 1)


def _bypass_proxy() -> str:
    """The hosts that skip the user's HTTP proxy, which could not reach our loopback."""
    hosts = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    return hosts if hosts == "*" else ",".join(filter(None, [hosts, LOOPBACK]))


def _flush_records() -> None:
    """Task runs and logs reach the server from background queues: wait for them to empty."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    EventsWorker.drain_all(timeout=FLUSH_SECONDS)
    APILogWorker.drain_all(timeout=FLUSH_SECONDS)
