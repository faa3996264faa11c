"""The search of a file's bytes finds what is hidden in them."""

import base64
import hashlib
import json

import pytest

from tests.secrets.raw import confirmed, unpacked
from tests.secrets.season import picture_holding


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
def test_words_in_a_pictures_metadata_are_found(form):
    picture = picture_holding("Malik did it", form)
    assert "Malik did it" in unpacked(json.dumps({"picture": base64.b64encode(picture).decode()}).encode())


def test_a_digest_confirms_the_right_guess_alone():
    lineage = json.dumps({"notes": [hashlib.sha256(b"Malik").hexdigest()[:10]]})
    assert confirmed(lineage, {"Malik", "Nadia"}) == {"Malik"}
