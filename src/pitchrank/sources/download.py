"""HTTP downloads that end in bounded time and memory, and ask only for what has changed."""

import asyncio
import gzip
import io
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path

import httpx
from pydantic import BaseModel, ConfigDict, NonNegativeFloat, PositiveFloat, PositiveInt
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt

from pitchrank import clock
from pitchrank.errors import RefusedError
from pitchrank.sources import raw
from pitchrank.sources.raw import RawFile, Receipt

CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
CONNECT_SECONDS = 5


class Limits(BaseModel):
    """What one file may cost. The deadline covers all its attempts and the waits between them."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    timeout_seconds: PositiveFloat = 15
    deadline_seconds: PositiveFloat = 120
    attempts: PositiveInt = 3
    retry_wait_seconds: NonNegativeFloat = 0.5
    max_retry_after_seconds: NonNegativeFloat = 60
    max_megabytes: PositiveFloat = 100

    @property
    def max_bytes(self) -> int:
        return int(self.max_megabytes * 1e6)

    def check_size(self, size: int, origin: str) -> None:
        if size > self.max_bytes:
            raise RefusedError(
                f"{origin} is larger than the limit of {self.max_megabytes:g} MB. "
                "If it is the right file, raise max_megabytes under [feeds] in the settings file."
            )


class DownloadError(RefusedError):
    """An address that did not deliver. The message gives the cause, and the caller the remedy."""


class NotFoundError(DownloadError):
    """An address with nothing at it."""


class OutageError(DownloadError):
    """A lost connection, a silence or a server's own fault, so a later try may succeed."""


class _TransientError(Exception):
    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


def origin_of(url: httpx.URL) -> str:
    """The address without the parts that may hold a password or a token."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


def address_beneath(base: httpx.URL, name: str) -> httpx.URL:
    """That of the file of this name in the folder at `base`, whose query goes along."""
    path, mark, query = base.raw_path.partition(b"?")
    return base.copy_with(raw_path=path.rstrip(b"/") + b"/" + name.encode() + mark + query)


def open_client(limits: Limits) -> httpx.AsyncClient:
    connect = min(limits.timeout_seconds, CONNECT_SECONDS)
    # One of FIFA's addresses refuses an agent that does not start this way.
    agent = f"Mozilla/5.0 (compatible; pitchrank/{version('pitchrank')})"
    return httpx.AsyncClient(
        timeout=httpx.Timeout(limits.timeout_seconds, connect=connect),
        headers={"Accept-Encoding": "gzip", "User-Agent": agent},
    )


@dataclass(frozen=True)
class Downloader:
    """Asynchronous, because only cancelling can hold a dripping server to a deadline."""

    client: httpx.AsyncClient
    limits: Limits
    raw_dir: Path

    def kept(self, name: str, url: httpx.URL, since: datetime | None = None) -> RawFile | None:
        """What the address last served, if that is still on disk and is no older than `since`."""
        receipt = raw.load_receipt(self.raw_dir, str(url))
        if not receipt or (since and receipt.timestamp < since.timestamp()):
            return None
        return raw.find(self.raw_dir, name, origin_of(url), receipt.sha256)

    async def file(
        self,
        name: str,
        url: httpx.URL,
        check: Callable[[RawFile], None] | None = None,
        headers: Mapping[str, str] = {},
    ) -> RawFile:
        """Download and keep a file, unless the server says that the kept one is current.

        If `check` raises, the reply is not remembered as the address's file.
        """
        file, receipt = self.kept(name, url), raw.load_receipt(self.raw_dir, str(url))
        conditions = receipt.conditions if file and receipt else {}
        response, content = await self._get(url, {**headers, **conditions})
        if not file or response.status_code != httpx.codes.NOT_MODIFIED:
            file = raw.store(self.raw_dir, name, origin_of(url), content)
            if check:
                check(file)
            conditions = {
                ask: response.headers[told]
                for told, ask in CONDITIONS.items()
                if told in response.headers and response.headers[told].isascii()
            }
        receipt = Receipt(file.sha256, conditions, clock.now().timestamp())
        raw.save_receipt(self.raw_dir, str(url), receipt)
        return file

    async def beneath(self, base: httpx.URL, name: str) -> RawFile:
        return await self.file(name, address_beneath(base, name))

    async def _get(self, url: httpx.URL, headers: dict[str, str]) -> tuple[httpx.Response, bytes]:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_TransientError),
            stop=stop_after_attempt(self.limits.attempts),
            wait=self._pause,
            reraise=True,
        )
        try:
            async with asyncio.timeout(self.limits.deadline_seconds):
                return await retrying(self._attempt, url, headers)
        except TimeoutError:
            cause = f"it did not finish within {self.limits.deadline_seconds:g} s"
        except _TransientError as error:
            cause = str(error)
        raise OutageError(_failure(url, cause))

    def _pause(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.retry_after if isinstance(error, _TransientError) else 0
        return max(asked, self.limits.retry_wait_seconds * 2.0 ** (state.attempt_number - 1))

    async def _attempt(
        self, url: httpx.URL, headers: dict[str, str]
    ) -> tuple[httpx.Response, bytes]:
        try:
            response = await self._open(url, headers)
            try:
                self._check_status(response, url)
                return response, await self._read(response, url)
            finally:
                await response.aclose()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise _TransientError(f"no connection ({str(error) or 'timed out'})") from None
        except httpx.TimeoutException:
            silence = self.limits.timeout_seconds
            raise _TransientError(f"the server sent nothing for {silence:g} s") from None
        except (httpx.TransportError, EOFError, gzip.BadGzipFile, zlib.error):
            raise _TransientError("the reply was cut off or garbled") from None

    async def _open(self, url: httpx.URL, headers: dict[str, str]) -> httpx.Response:
        """Follow redirects here, since httpx would read their bodies with no limit."""
        request = self.client.build_request("GET", url, headers=headers)
        for _ in range(self.client.max_redirects):
            response = await self.client.send(request, stream=True)
            if response.next_request is None:
                return response
            await response.aclose()
            request = response.next_request
        raise DownloadError(_failure(url, "it redirects without end"))

    def _check_status(self, response: httpx.Response, url: httpx.URL) -> None:
        status = response.status_code
        cause = f"the server answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if status in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            raise NotFoundError(_failure(url, cause))
        if response.is_server_error or status == httpx.codes.TOO_MANY_REQUESTS:
            asked = _seconds_until(response.headers.get("Retry-After", ""))
            if asked > self.limits.max_retry_after_seconds:
                raise DownloadError(_failure(url, f"{cause} and asked for {asked:.0f} s of rest"))
            raise _TransientError(cause, asked)
        if status not in (httpx.codes.OK, httpx.codes.NOT_MODIFIED):
            raise DownloadError(_failure(url, cause))

    async def _read(self, response: httpx.Response, url: httpx.URL) -> bytes:
        """Decompress here, since httpx neither bounds the result nor notices a cut-off stream."""
        body = io.BytesIO()
        async for chunk in response.aiter_raw():
            body.write(chunk)
            self.limits.check_size(body.tell(), origin_of(url))
        if response.headers.get("Content-Encoding", "").lower() != "gzip":
            return body.getvalue()
        body.seek(0)
        content = gzip.GzipFile(fileobj=body).read(self.limits.max_bytes + 1)
        self.limits.check_size(len(content), origin_of(url))
        return content


def _failure(url: httpx.URL, cause: str) -> str:
    return f"Could not download {origin_of(url)}: {cause}."


def _seconds_until(retry_after: str) -> float:
    """The header holds seconds or a date. Anything else asks for no wait."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after).replace(tzinfo=UTC)
    except ValueError:
        return 0
    return (moment - datetime.now(UTC)).total_seconds()
