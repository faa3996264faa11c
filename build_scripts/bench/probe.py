"""One launch: of a bare window, or of Cartable with the arguments given."""

import sys


def _bare() -> int:
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    from build_scripts.bench.watch import SIZE, watch_next_run

    watch_next_run()
    application = QApplication([])
    window = QMainWindow()
    window.setCentralWidget(QLabel("Hello"))
    window.resize(*SIZE)
    window.show()
    return application.exec()


class _OnceQtIsLoaded:
    """An import hook, so that Cartable loads its modules in the order of a real start."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "gui.shell.window":
            from build_scripts.bench.watch import watch_next_run

            watch_next_run()


def _cartable() -> int:
    from gui.main import main

    sys.meta_path.insert(0, _OnceQtIsLoaded())
    return main()


if __name__ == "__main__":
    sys.exit(_cartable() if sys.argv[1:] else _bare())
