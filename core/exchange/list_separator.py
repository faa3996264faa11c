"""The separator by which a spreadsheet on this computer splits a CSV. It follows the system's region."""

import os
import re
import sys

# Where decimals take a comma, by the Unicode CLDR; and Switzerland and Liechtenstein.
_SEMICOLON_REGIONS = (
    "AD AL AM AO AR AT AW AX AZ BA BE BF BG BI BJ BL BN BO BR BY CD CF CG CH CI CL CM CO CR CV CY CZ DE DJ "
    "DK DZ EA EC EE ES FI FO FR GA GE GF GL GN GP GQ GR GW HR HT HU IC ID IS IT KG KZ LA LB LI LT LU LV LY "
    "MA MC MD ME MF MK MQ MR MU MZ NA NC NL NO PF PL PM PT RE RO RS RU RW SC SE SI SJ SK SM SN SR ST TG TJ "
    "TL TM TN TR UA UY UZ VA VE VN WF XK YT "
)


def separator_of(locale_name: str) -> str:
    """For a name such as `fr_BE.UTF-8`, or macOS's `en_US@rg=frzzzz`, whose region is set apart."""
    found = re.search(r"[@;]rg=([a-z]{2})", locale_name) or re.search(r"[_-]([A-Z]{2})\b", locale_name)
    region = found[1].upper() if found else ""
    # Canada writes numbers by language.
    semicolon = locale_name.startswith("fr") if region in ("", "CA") else region in _SEMICOLON_REGIONS.split()
    return ";" if semicolon else ","


def list_separator() -> str:
    if sys.platform == "win32":
        import winreg

        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as region:
            return str(winreg.QueryValueEx(region, "sList")[0])[:1] or ","
    if sys.platform == "darwin":
        import subprocess

        # An app started from the Finder has no LANG.
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return separator_of(subprocess.run(command, capture_output=True, encoding="utf-8").stdout)
    return separator_of(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_NUMERIC", "LANG"))), ""))
