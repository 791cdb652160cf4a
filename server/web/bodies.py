"""Where a request's body waits until it is whole."""

import asyncio
import io
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import IO

from .. import limits
from ..errors import Refusal
from ..storage.folder import cause
from .access import Caller


class Body:
    """In memory. `add` refuses what would be more than `most` bytes."""

    def __init__(self, most: int) -> None:
        self.most, self.length = most, 0
        self.file: IO[bytes] = io.BytesIO()

    async def add(self, chunk: bytes) -> None:
        if self.length + len(chunk) > self.most:
            raise Refusal("too_large", most=self.most)
        await self._keep(chunk)
        self.length += len(chunk)

    def drop(self) -> None:
        with suppress(OSError):
            self.file.close()

    async def _keep(self, chunk: bytes) -> None:
        self.file.write(chunk)


class Picture(Body):
    """`uploading` has the bytes that wait under each key, which share the server's memory."""

    def __init__(self, uploading: Counter[Caller], caller: Caller) -> None:
        super().__init__(limits.PICTURE_BYTES)
        self._uploading, self._caller = uploading, caller

    def drop(self) -> None:
        self._uploading[self._caller] -= self.length
        self.length = 0
        super().drop()

    async def _keep(self, chunk: bytes) -> None:
        is_crowded = self._uploading.total() > limits.ALL_UPLOADING_BYTES
        allowed = limits.ASSURED_BYTES if is_crowded else limits.UPLOADING_BYTES
        if self._uploading[self._caller] > allowed:
            raise Refusal("too_fast")
        self.file.write(chunk)
        self._uploading[self._caller] += len(chunk)


class Backup(Body):
    """On disk, in a file that has no name and so cannot be left behind."""

    def __init__(self, folder: Path) -> None:
        super().__init__(limits.BACKUP_BYTES)
        self._folder = folder

    async def _keep(self, chunk: bytes) -> None:
        try:
            await asyncio.to_thread(self._write, chunk)
        except OSError as error:
            raise Refusal("not_saved", cause=cause(error)) from error

    def _write(self, chunk: bytes) -> None:
        if not self.length:
            self.file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        self.file.write(chunk)
        self.file.flush()
