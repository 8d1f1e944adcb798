"""The program of a local Prefect server, started by `local_server`.

It serves on a socket that it inherits, keeps its database in its working folder, and takes
Prefect's settings from its environment.
"""

import asyncio
import gc
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from pitchrank.files import replacing
from pitchrank.orchestration.tether import die_with_parent

DATABASE = "prefect.db"


def main(descriptor: int, empty_database: Path) -> None:
    die_with_parent()
    gc.disable()  # Importing makes many objects and little garbage.
    import uvicorn
    from prefect.server.api.server import create_app

    if not Path(DATABASE).exists():
        _create_database(empty_database)
    config = uvicorn.Config(create_app(), lifespan="on", log_level="warning")
    gc.freeze()
    gc.enable()
    uvicorn.Server(config).run(sockets=[socket.socket(fileno=descriptor)])


def _create_database(empty_database: Path) -> None:
    """Copy the cached empty database, since migrating a new one takes several seconds."""
    from prefect.server.database import provide_database_interface

    with FileLock(empty_database.with_suffix(".lock")):
        if empty_database.exists():
            shutil.copyfile(empty_database, Path("partial.db")).replace(DATABASE)
            return
        asyncio.run(provide_database_interface().create_db())
        with replacing(empty_database) as partial, closing(sqlite3.connect(DATABASE)) as database:
            database.execute("vacuum into ?", [str(partial)])


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
