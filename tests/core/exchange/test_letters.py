"""Letters in a folder that cuts, alters, repeats and swaps files, and that others can look into."""

import os
import random
import shutil
import zlib
from pathlib import Path

import pytest

from core.exchange.shared_folder import letters, pieces
from core.exchange.shared_folder.letters import Outgoing, Parcel

GM, ANNA, BOB = b"g" * 32, b"a" * 32, b"b" * 32
DIRECTORY = letters.directory_of(GM)


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)


def lines(count, seed=0):
    chance = random.Random(seed)
    return [b"ligne %d %s" % (number, chance.randbytes(200).hex().encode()) for number in range(count)]


def parcel(own=b"le secret d'Anna", common=None):
    return Parcel({"own": [own], "log": common or lines(250)}, {"carte": b"pixels\n" * 99})


def send(folder, now=100, last=0, **parcels):
    keys = {"anna": ANNA, "bob": BOB}
    return letters.send(folder, GM, [Outgoing(keys[name], one, last) for name, one in parcels.items()], now)


def received(folder, key=ANNA, after=0):
    letter = letters.receive(folder, DIRECTORY, key, after)
    return letter and letter.parcel


def files(folder):
    return {path: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def times(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in (folder, *folder.rglob("*"))}


def put_back(saved):
    for path, content in saved.items():
        path.write_bytes(content)


def test_a_letter_is_taken_once_and_an_idle_writer_touches_nothing(tmp_path):
    assert send(tmp_path, anna=parcel()) == {ANNA: 100}
    before = times(tmp_path)
    assert (received(tmp_path), received(tmp_path, after=100)) == (parcel(), None)
    assert letters.intact(tmp_path, GM, ANNA, 100)
    assert send(tmp_path, 200, 100, anna=parcel()) == {ANNA: 100}
    assert times(tmp_path) == before


def test_numbers_rise_whatever_the_clock_and_the_library_have_forgotten(tmp_path):
    send(tmp_path, 100, anna=parcel())
    assert send(tmp_path, 5, 0, anna=parcel(b"autre")) == {ANNA: 101}
    assert send(tmp_path, 5, 300, anna=parcel(b"autre")) == {ANNA: 301}


DAMAGE = {
    "missing": Path.unlink,
    "empty": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "longer": lambda path: path.write_bytes(path.read_bytes() + b"\0"),
    "altered": lambda path: path.write_bytes(path.read_bytes()[::-1]),
    "swapped": lambda path: shutil.copy(next(one for one in path.parent.iterdir() if one != path), path),
    "conflicted": lambda path: path.rename(path.with_name(f"{path.name} (conflicted copy)")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_any_damaged_file_hides_the_letter_until_its_writer_mends_it(tmp_path, damage):
    last = send(tmp_path, anna=parcel())[ANNA]
    assert len(files(tmp_path)) > 5
    for path in files(tmp_path):
        assert letters.intact(tmp_path, GM, ANNA, last)
        # Old enough for a change to show, however coarse the disk's clock.
        os.utime(path, (1, 1))
        assert letters.intact(tmp_path, GM, ANNA, last)
        DAMAGE[damage](path)
        assert received(tmp_path) is None and not letters.intact(tmp_path, GM, ANNA, last)
        last = send(tmp_path, last=last, anna=parcel())[ANNA]
        assert received(tmp_path) == parcel()


def test_a_late_letter_is_not_taken_and_is_replaced(tmp_path):
    send(tmp_path, 100, anna=parcel(b"lundi"))
    monday = files(tmp_path)
    send(tmp_path, 200, 100, anna=parcel(b"mardi"))
    put_back(monday)
    assert received(tmp_path, after=200) is None and not letters.intact(tmp_path, GM, ANNA, 200)
    send(tmp_path, 200, 200, anna=parcel(b"mardi"))
    assert received(tmp_path, after=200) == parcel(b"mardi")
    assert len(files(tmp_path)) == len(monday)


def test_foreign_files_are_neither_read_nor_removed(tmp_path):
    send(tmp_path, anna=parcel(b"lundi"))
    letters.send(tmp_path, b"another campaign's secret", [Outgoing(ANNA, parcel(b"ailleurs"))], 900)
    foreign = {path: content for path, content in files(tmp_path).items() if path.parent.name != DIRECTORY}
    foreign |= {tmp_path / "notes.txt": b"pizza", tmp_path / DIRECTORY / "desktop.ini": b"[]"}
    foreign |= {Path(f"{path}.sync-conflict-1"): one for path, one in files(tmp_path / DIRECTORY).items()}
    put_back(foreign)
    send(tmp_path, anna=parcel(b"mardi"))
    assert received(tmp_path) == parcel(b"mardi")
    assert foreign.items() <= files(tmp_path).items()


def test_a_letter_opens_for_its_reader_and_in_its_direction_only(tmp_path):
    send(tmp_path, anna=parcel(), bob=parcel(b"le secret de Bob"))
    letters.send(tmp_path, ANNA, [Outgoing(ANNA, parcel(b"pour le MJ"))], 100)
    home, gm = tmp_path / letters.directory_of(ANNA), tmp_path / DIRECTORY
    assert letters.receive(tmp_path, home.name, ANNA).parcel == parcel(b"pour le MJ")
    assert letters.receive(tmp_path, home.name, BOB) is None
    to_anna = letters._letter_path(gm, ANNA)
    shutil.copytree(home, gm, dirs_exist_ok=True)
    for other in (letters._letter_path(home, ANNA), letters._letter_path(gm, BOB)):
        shutil.copy(other, to_anna)
        assert received(tmp_path) is None


def test_a_player_who_can_open_a_common_piece_cannot_change_it_for_another(tmp_path):
    send(tmp_path, anna=parcel(common=[b"vrai"]), bob=parcel(b"Bob", [b"vrai"]))
    reference = letters._envelope(tmp_path / DIRECTORY, BOB).sections["log"]
    box = pieces.SecretBox(bytes.fromhex(reference[33:]))
    (tmp_path / DIRECTORY / reference[1:33]).write_bytes(box.encrypt(zlib.compress(b"faux"), bytes(24))[24:])
    assert received(tmp_path) is None


def test_the_folder_says_nothing_and_its_paths_are_short(tmp_path):
    send(tmp_path, anna=parcel(), bob=parcel(b"le secret de Bob, qui est bien plus long"))
    letters.withdraw(tmp_path, GM, b"c" * 32)
    ours = files(tmp_path)
    for path, content in ours.items():
        name = path.relative_to(tmp_path).as_posix()
        assert set(name) <= set("0123456789abcdef/") and len(name) < 50
        assert len(zlib.compress(content)) > len(content)
        for word in (GM, ANNA, BOB, b"secret", b"ligne", b"carte", b"pixels"):
            assert word not in content and word.hex()[:10] not in name
    # Whoever guesses all the content, but not the secret, gets other names and other bytes.
    (other := tmp_path / "guess").mkdir()
    letters.send(other, BOB, [Outgoing(BOB, parcel())], 100)
    assert not {path.name for path in files(other)} & {path.name for path in ours}
    sizes = [letters._letter_path(tmp_path / DIRECTORY, key).stat().st_size for key in (ANNA, BOB)]
    assert sizes[0] == sizes[1]


def test_what_is_common_is_written_once_and_an_edit_writes_little(tmp_path):
    log = lines(3000)
    send(tmp_path, anna=parcel(common=log))
    for edited in (log, [*log, b"fin"], [b"debut", *log], [*log[:1500], *log[1501:]]):
        before = files(tmp_path)
        send(tmp_path, anna=parcel(common=edited), bob=parcel(b"Bob", edited))
        assert sum(len(one) for path, one in files(tmp_path).items() if before.get(path) != one) < 80_000
        assert received(tmp_path, BOB) == parcel(b"Bob", edited)
        assert sum(map(len, files(tmp_path).values())) < 3000 * 260


def test_a_withdrawn_player_reads_nothing_new_and_the_mark_stays(tmp_path):
    send(tmp_path, anna=parcel(), bob=parcel(b"Bob"))
    letters.withdraw(tmp_path, GM, BOB)
    assert received(tmp_path, BOB) is None
    send(tmp_path, anna=parcel(common=[b"la suite"]))
    before = times(tmp_path)
    letters.withdraw(tmp_path, GM, BOB)
    assert times(tmp_path) == before
    assert [letters.withdrawn(tmp_path, DIRECTORY, key) for key in (ANNA, BOB)] == [False, True]


def test_a_folder_that_is_away_is_not_made_again(tmp_path):
    away = tmp_path / "stick"
    assert received(away) is None and not letters.intact(away, GM, ANNA, 1)
    assert not letters.withdrawn(away, DIRECTORY, ANNA)
    with pytest.raises(FileNotFoundError):
        send(away, anna=parcel())
    assert not away.exists()


def test_a_read_only_folder_is_read_and_keeps_its_letter(tmp_path, monkeypatch):
    send(tmp_path, anna=parcel())
    opened = Path.open

    def read_only(path, mode="r"):
        if mode != "rb":
            raise PermissionError(13, "read-only")
        return opened(path, mode)

    monkeypatch.setattr(Path, "open", read_only)
    assert send(tmp_path, anna=parcel()) == {ANNA: 100}
    with pytest.raises(PermissionError):
        send(tmp_path, anna=parcel(b"autre"))
    assert received(tmp_path) == parcel()


def test_a_file_that_a_sync_client_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    refusals, renamed = [PermissionError(13, "in use")], Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return renamed(path, target)

    monkeypatch.setattr(Path, "replace", held)
    send(tmp_path, anna=parcel())
    assert received(tmp_path) == parcel() and not refusals


class Killed(BaseException):
    pass


def test_a_kill_between_any_two_writes_leaves_the_old_letter_or_the_new(tmp_path, monkeypatch):
    old = {"anna": parcel(), "bob": parcel(b"Bob")}
    new = {"anna": parcel(b"Anna, plus tard", lines(90, 1)), "bob": parcel(b"Bob, plus tard", lines(90, 1))}
    left, states = [0], set()

    def mortal(real):
        def step(*arguments):
            left[0] -= 1
            if left[0] == 0:
                raise Killed
            return real(*arguments)

        return step

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, mortal(getattr(Path, name)))
    send(tmp_path, **old)
    count = len(files(tmp_path))
    for steps in range(1, 99):
        left[0] = steps
        try:
            send(tmp_path, **new)
            break
        except Killed:
            found = {"anna": received(tmp_path), "bob": received(tmp_path, BOB)}
        assert all(one in (old[name], new[name]) for name, one in found.items())
        states.add(tuple(one == new[name] for name, one in found.items()))
        send(tmp_path, **old)
        assert len(files(tmp_path)) == count
    assert states == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("huge", [[bytes(400_000)], [bytes(80_000)] * 9])
def test_a_letter_that_would_unpack_to_too_much_is_not_taken(tmp_path, monkeypatch, huge):
    send(tmp_path, anna=Parcel({"log": huge}))
    assert received(tmp_path)
    monkeypatch.setattr(pieces, "MAX_BYTES", 300_000)
    assert received(tmp_path) is None
