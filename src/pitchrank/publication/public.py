"""What is published may be shared, so it names no local folder, private address or secret."""

import re
from urllib.parse import urlsplit

PUBLIC_ADDRESSES = (
    "https://raw.githubusercontent.com/martj42/",
    "https://raw.githubusercontent.com/GlobalMe2017/",
    "https://api.fifa.com/",
    "https://www.eloratings.net/",
    "https://inside.fifa.com/",
    "https://pub-e682421888d945d684bcae8890b0ec20.r2.dev/",
)
ADDRESS = re.compile(r"\b[a-z][a-z0-9+.-]*://\S*[^\s.,:;)'\"]", re.IGNORECASE)
# A folder's name may hold spaces, but not the end of a clause or the start of another path.
FOLDERS = re.compile(r"(?<![\w:/.])~?/(?:(?:(?![.,;:] | /)[^/\n])+/)+")


def public_text(text: str) -> str:
    """The text with only the file's name left of each path, and of each address but a source's."""
    return FOLDERS.sub("", ADDRESS.sub(lambda found: _address(found[0]), text))


def _address(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError:
        return "a private address"
    host, name = parts.hostname or "", parts.path.rpartition("/")[2]
    if address.startswith(PUBLIC_ADDRESSES):
        return f"{parts.scheme}://{host}{parts.path}"
    return name if name.endswith((".csv", ".gz")) else "a private address"
