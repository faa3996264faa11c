"""One window for each library. A second start hands its files to the first."""

import os
import sys
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile

if TYPE_CHECKING:
    from PySide6.QtCore import QSocketNotifier
    from PySide6.QtNetwork import QLocalServer

_WAIT_SECONDS = 5


class SingleInstance:
    def __init__(self, folder: Path) -> None:
        self._name = f"cartable-{zlib.crc32(ascii(folder.resolve()).encode()):08x}"
        self._lock = QLockFile(str(folder / "cartable.lock"))
        self._server: QLocalServer | None = None
        self._first_call: QSocketNotifier | None = None

    def claim(self) -> bool:
        """False if another window has this library open."""
        self._lock.setStaleLockTime(0)
        if not self._lock.tryLock(0) and self._lock.error() != QLockFile.LockError.LockFailedError:
            # The folder is read-only or full.
            return self._claim_elsewhere()
        return self._lock.isLocked()

    def _claim_elsewhere(self) -> bool:
        from PySide6.QtCore import QDir

        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)
        return self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def take_over(self) -> bool:
        """After no window answered: clears a lock that is empty, or was left by another computer.

        Qt refuses to remove one that a running program holds.
        """
        if self._lock.removeStaleLockFile():
            return self.claim()
        folder = Path(self._lock.fileName()).parent
        return self.claim() or (not os.access(folder, os.W_OK) and self._claim_elsewhere())

    def listen(self, called: Callable[[list[Path]], object]) -> None:
        """QtNetwork takes 3 MiB, so a plain socket waits for the first call, which seldom comes."""
        if sys.platform == "win32":
            # Only Qt can open the pipe that stands for a socket there.
            self._new_server(called).listen(self._name)
            return
        from socket import AF_UNIX, socket

        from PySide6.QtCore import QSocketNotifier

        def serve() -> None:
            notifier.setEnabled(False)
            self._new_server(called).listen(int(notifier.socket()))

        with suppress(OSError), socket(AF_UNIX) as waiting:
            # We hold the lock, so a socket of this name was left by a crash.
            (path := self._socket_path()).unlink(missing_ok=True)
            waiting.bind(str(path))
            path.chmod(0o700)
            waiting.listen()
            waiting.setblocking(False)
            self._first_call = notifier = QSocketNotifier(waiting.detach(), QSocketNotifier.Type.Read)
            notifier.activated.connect(serve)

    def _socket_path(self) -> Path:
        """Where QLocalSocket looks for our name."""
        from PySide6.QtCore import QDir

        return Path(QDir.tempPath(), self._name)

    def _new_server(self, called: Callable[[list[Path]], object]) -> "QLocalServer":
        import json

        from PySide6.QtNetwork import QLocalServer

        self._server = server = QLocalServer()
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)

        def answer() -> None:
            caller = server.nextPendingConnection()
            while not caller.canReadLine() and caller.waitForReadyRead(500):
                pass
            line = bytes(caller.readLine().data())
            caller.write(b"\n")
            caller.flush()
            caller.disconnected.connect(caller.deleteLater)
            try:
                paths = [Path(name) for name in json.loads(line)]
            except (ValueError, TypeError):
                return
            called(paths)

        server.newConnection.connect(answer)
        return server

    def hand_over(self, files: Sequence[Path]) -> bool:
        """Says whether the first window answered. It may still be starting."""
        import json

        from PySide6.QtNetwork import QLocalSocket

        socket, deadline = QLocalSocket(), monotonic() + _WAIT_SECONDS
        while monotonic() < deadline:
            socket.connectToServer(self._name)
            if socket.waitForConnected(500):
                socket.write(json.dumps([str(path.absolute()) for path in files]).encode() + b"\n")
                socket.flush()
                return socket.waitForReadyRead(_WAIT_SECONDS * 1000)
            sleep(0.1)
        return False

    def release(self) -> None:
        if self._server:
            self._server.close()
        elif self._first_call and self._first_call.isEnabled():
            self._first_call.setEnabled(False)
            os.close(int(self._first_call.socket()))
            self._socket_path().unlink(missing_ok=True)
        self._lock.unlock()
