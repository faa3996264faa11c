"""The process that does a window's exchanges, where a thread would slow the window down.

It reads one request to a line, and ends when its input does, so it cannot outlive the window.
"""

import json
import pickle
import signal
import sys
import traceback
from contextlib import closing
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from core.exchange.shared_folder.outcomes import Outcome, apply
from core.exchange.shared_folder.receiving import receive
from core.exchange.shared_folder.sending import send
from core.model.changes import Change
from core.model.text import set_language
from core.storage.errors import LibraryError
from core.storage.library import Library
from core.workspace import Workspace

Storing = Literal["nothing", "long", "all"]
"""Which changes the worker stores itself. A long one that it does not store is found again later."""
# A window is too slow to store more documents, shared versions or bytes of pictures than this.
_FEW_DOCUMENTS, _FEW_VERSIONS, _FEW_BYTES = 8, 50, 1_000_000


def _is_long(change: Change) -> bool:
    return (
        len({patch.key for patch in change.patches}) + len(change.added) > _FEW_DOCUMENTS
        or sum(map(len, change.shared.values())) > _FEW_VERSIONS
        or sum(map(len, change.pictures.values())) > _FEW_BYTES
    )


def answer(folder: Path, sending: bool, storing: Storing) -> list[Outcome] | None:
    """Sends or receives. Returns what is left to apply, or None if the library cannot be used just now."""
    try:
        with closing(Library(folder)) as library:
            workspace = Workspace(library)
            outcomes = (send if sending else receive)(workspace)
            for index, outcome in enumerate(outcomes):
                if storing == "all" or _is_long(outcome.change):
                    stored = storing != "nothing" and apply(Workspace(library), outcome)
                    outcomes[index] = replace(
                        outcome, change=Change("", ()), links=(), pages=(), resend=stored and outcome.resend
                    )
            return outcomes
    except LibraryError:
        return None


def serve(folder: Path) -> int:
    """Each request is `[sending, storing, language]`. Each answer is pickled, on one line of hex."""
    # Ctrl+C in a terminal is for the window, which may still have something to send.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for request in sys.stdin:
            sending, storing, language = json.loads(request)
            set_language(language)
            print(pickle.dumps(answer(folder, sending, storing)).hex(), flush=True)
    except Exception:
        # Left uncaught, it would open a message box in a build for Windows.
        traceback.print_exc()
        return 1
    return 0
