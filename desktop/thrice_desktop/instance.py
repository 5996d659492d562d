"""One window for each data folder. A second start asks the first to come forward."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE_SECONDS = 15  # the first may be just starting, or just closing
_KNOCK_MILLISECONDS = 200


class Instance(QObject):
    knocked = Signal()

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home = home
        digest = hashlib.sha256(os.fsencode(os.path.realpath(home))).hexdigest()[:20]
        self._name = f"thrice-{digest}"
        self._lock = QLockFile(str(home / "window.lock"))
        self._lock.setStaleLockTime(0)  # stale only when its process has gone
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False if another window has the folder, and was told to come forward."""
        with suppress(OSError):  # the core will say what is wrong with the folder
            self._home.mkdir(parents=True, exist_ok=True, mode=0o700)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._lock.tryLock(0):
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                return True
            if self._knock() or time.monotonic() > deadline:
                return False
            time.sleep(_KNOCK_MILLISECONDS / 1000)
        QLocalServer.removeServer(self._name)  # one that a crash left behind
        self._server.listen(self._name)
        return True

    def stop_answering(self) -> None:
        """A start during the closing then waits for its turn, and is not lost."""
        self._server.close()

    def release(self) -> None:
        self.stop_answering()
        self._lock.unlock()

    def _knock(self) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        return socket.waitForConnected(_KNOCK_MILLISECONDS)

    def _answer(self) -> None:
        while self._server.hasPendingConnections():
            self._server.nextPendingConnection().deleteLater()
        self.knocked.emit()
