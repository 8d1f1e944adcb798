"""SFTP to known hosts only. fsspec's own driver gives a password and the files to any server."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import paramiko
from fsspec.implementations.sftp import SFTPFileSystem
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from pitchrank.errors import HostKeyError

KNOWN_HOSTS = ("/etc/ssh/ssh_known_hosts", "~/.ssh/known_hosts")


class _Refusal(paramiko.MissingHostKeyPolicy):  # type: ignore[misc]
    def missing_host_key(self, client: Any, hostname: str, key: Any) -> None:
        raise HostKeyError(
            f"its host key, {key.fingerprint}, is not in ~/.ssh/known_hosts. As the user who runs "
            "pitchrank, connect once with `sftp`, and accept the key if it is the server's"
        )


class KnownHostSFTP(SFTPFileSystem):  # type: ignore[misc]
    def _connect(self) -> None:
        self.client = paramiko.SSHClient()
        self.client.set_missing_host_key_policy(_Refusal())
        for entry in _known_hosts():
            for name in entry.hostnames:
                self.client.get_host_keys().add(name, entry.key.get_name(), entry.key)
        try:
            self.client.connect(self.host, **self.ssh_kwargs)
            self.ftp = self.client.open_sftp()
        except Exception as error:
            self.client.close()
            if isinstance(error, paramiko.BadHostKeyException):
                raise HostKeyError(
                    f"its host key has changed to {error.key.fingerprint}, so it may be another "
                    "server. If its owner confirms the key, put that in ~/.ssh/known_hosts"
                ) from None
            raise


def _known_hosts() -> list[HostKeyEntry]:
    """Paramiko's own reader fails on a whole file that has one line such as `@cert-authority`."""
    entries = []
    for path in (Path(name).expanduser() for name in KNOWN_HOSTS):
        for line in path.read_text("utf-8", "replace").splitlines() if path.exists() else []:
            with suppress(InvalidHostKey, paramiko.SSHException, ValueError):
                if not line.lstrip().startswith(("#", "@")):
                    entries.append(HostKeyEntry.from_line(line.strip()))
    return list(filter(None, entries))
