"""Starts, asks and ends the process that does the exchanges."""

import json
import os
import pickle
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from core.model.text import language

if TYPE_CHECKING:
    from core.exchange.shared_folder.worker import Storing

_ENDING_MS = 1000


class WorkerProcess(QObject):
    """It is started by the first request, and again by the first after its death."""

    # Carries what `core.exchange.shared_folder.worker.answer` returned.
    answered = Signal(object)
    died = Signal()

    def __init__(self, library_folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.process = QProcess(self)
        self.process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self.process.setProgram(sys.executable)
        # Where `gui` is: no other package of that name is then found first, and no user's folder is held.
        self.process.setWorkingDirectory(str(Path(__file__).parents[2]))
        bundle = getattr(sys, "_MEIPASS", "")
        program = [] if bundle else ["-m", "gui"]
        self.process.setArguments([*program, "--exchanges", str(library_folder.absolute())])
        if bundle and sys.platform == "linux":
            # The frozen window has hidden its libraries from the programs that it starts.
            variables = QProcessEnvironment.systemEnvironment()
            paths = filter(None, (bundle, os.environ.get("LD_LIBRARY_PATH")))
            variables.insert("LD_LIBRARY_PATH", os.pathsep.join(paths))
            self.process.setProcessEnvironment(variables)
        self.process.readyReadStandardOutput.connect(self._read)
        self.process.stateChanged.connect(self._follow)

    def ask(self, sending: bool, storing: "Storing" = "long") -> None:
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self.process.start()
        if self.process.state() != QProcess.ProcessState.NotRunning:
            self.process.write(f"{json.dumps([sending, storing, language()])}\n".encode())

    def _read(self) -> None:
        while self.process.canReadLine():
            line = bytes(self.process.readLine().data())
            self.answered.emit(pickle.loads(bytes.fromhex(line.decode())))

    def _follow(self, state: QProcess.ProcessState) -> None:
        if state == QProcess.ProcessState.NotRunning:
            self.died.emit()

    def end(self, patience_ms: int) -> None:
        """Lets it finish what it was asked, for that long at most. Its answers are dropped."""
        if self.process.state() != QProcess.ProcessState.NotRunning:
            self.blockSignals(True)
            self.process.closeWriteChannel()
            if not self.process.waitForFinished(patience_ms):
                self.process.kill()
                self.process.waitForFinished(_ENDING_MS)
            self.blockSignals(False)
