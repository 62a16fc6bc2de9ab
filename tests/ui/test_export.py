from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.cli.main import main
from game.core.records.replay import Replay, ReplayWriter, read_replay
from game.modes import MODES, TYPED_NAMES
from game.ui.export.animation import SIZE, _Film, export
from game.ui.export.gif import Gif
from game.ui.input.intents import Command
from game.ui.scenes.replay import ReplayScene

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(mode):
    return read_replay(SAMPLES / f"replay-1-{mode}.json.gz", MODES).rounds[0]


def frames_of(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


@pytest.fixture
def short(tmp_path):
    """A replay of two rounds, each of two turns."""
    writer = ReplayWriter(path := tmp_path / "short.json", 1)
    for _ in range(2):
        writer.add(sample("duel").until(2), {})
    return str(path)


def test_frames_of_few_colours_come_back_exactly(tmp_path):
    first = np.random.default_rng(0).choice(np.uint8([0, 90, 255]), (20, 30, 3))
    second = first.copy()
    second[4:9, 7] = (1, 2, 3)
    gif = Gif((30, 20))
    for pixels in (first, second, second, first):
        gif.add(pixels, 0.1, most_bytes=10**6)
    gif.add(255 - first, 0.1, most_bytes=len(gif) + 10)  # There is no room for this one.
    (path := tmp_path / "a.gif").write_bytes(bytes(gif))
    assert np.array_equal(frames_of(path), [first, second, second, first])


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_fight_too_long_for_the_limit_fits_and_still_shows_its_end(tmp_path, mode):
    record, whole = sample(mode), tmp_path / "whole.gif"
    shares = list(export(record, whole, most_bytes=700_000))
    assert shares == sorted(shares) and shares[-1] == 1
    assert whole.stat().st_size <= 700_000
    film = _Film(record, "simple")
    film.show(len(record.turns))
    film.view.settle()
    (first, *_, last), wanted = frames_of(whole), film.picture().astype(int)
    assert last.shape == (SIZE[1], SIZE[0], 3)
    assert np.abs(last - wanted).mean() < np.abs(first - wanted).mean() / 2


def test_the_command_exports_the_last_round_and_says_so(short, tmp_path, capsys):
    assert main(["replay", short, "--export", str(path := tmp_path / "new" / "a.gif")]) == 0
    assert "round 2 of 2" in capsys.readouterr().err and len(frames_of(path)) > 3


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("a.png", [], "must end in .gif"),
        ("notes.gif", [], "is not replaced"),
        ("notes.gif/a.gif", [], "notes.gif"),
        ("folder.gif", [], "folder.gif"),
        ("a.gif", ["--round", "3"], "has no round 3"),
    ],
)
def test_a_bad_request_is_refused_and_nothing_is_lost(short, tmp_path, capsys, name, flags, cause):
    (tmp_path / "notes.gif").write_text("mine")
    (tmp_path / "folder.gif").mkdir()
    assert main(["replay", short, "--export", str(tmp_path / name), *flags]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "notes.gif").read_text() == "mine" and not list(tmp_path.glob("a.*"))


def test_the_button_can_be_cancelled_and_otherwise_writes_the_file(user, home):
    user.stack.push(ReplayScene(user.stack, Replay(1, [sample("boss").until(2)], {})))
    user.idle(0.1)
    user.click(Command.EXPORT)
    user.click(Command.BACK)
    assert not list(home.rglob("*.gif"))
    user.use(Command.EXPORT)
    user.wait_until(lambda: user.scene.has_ended)
    assert list(home.rglob("*.gif")) == [user.scene.path] and len(frames_of(user.scene.path)) > 3
