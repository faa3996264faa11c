"""The user's choice of theme, language and text size."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from core.model import text
from gui.style import style_sheets, theme

THEME, LANGUAGE, TEXT_SIZE = "view/theme", "view/language", "view/text_size"
TUMBLE, PLAYERS_THEME = "view/tumble", "view/players_theme"
# The first of each is the default.
_ALLOWED = {
    TUMBLE: ("on", "off"),
    THEME: ("system", "light", "dark"),
    PLAYERS_THEME: ("dark", "light"),
    LANGUAGE: ("system", *text.LANGUAGES),
    TEXT_SIZE: ("100", *map(str, theme.TEXT_SIZES)),
}
_translators: list[QTranslator] = []


def read(settings: QSettings, key: str) -> str:
    value = str(settings.value(key, ""))
    return value if value in _ALLOWED[key] else _ALLOWED[key][0]


def apply_look(settings: QSettings) -> None:
    theme.apply(read(settings, THEME), int(read(settings, TEXT_SIZE)))
    style_sheets.follow_theme()


def apply_language(choice: str) -> None:
    """Ours, Qt's own for its stock dialogs, and that of dates."""
    system = QLocale.system()
    if choice == "system":
        choice = next((name for name in system.uiLanguages() if name[:2] in text.LANGUAGES), "en")
    text.set_language(choice)
    french = text.language() == "fr"
    ours = QLocale("fr_FR" if french else "en_GB")
    QLocale.setDefault(system if system.language() == ours.language() else ours)
    while _translators:
        QCoreApplication.removeTranslator(_translators.pop())
    if french and QCoreApplication.instance():
        translator = QTranslator()
        if translator.load("qtbase_fr", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            QCoreApplication.installTranslator(translator)
            _translators.append(translator)
