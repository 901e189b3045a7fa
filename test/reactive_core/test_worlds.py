import math

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from shapely.geometry import Point

from reactive_core.errors import InputError
from reactive_core.robot import load_robot
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course

BURGER, KHEPERA = load_robot("turtlebot3_burger"), load_robot("khepera")
MAZE = "o---o---o---o\n|       |   |\no   o---o---o\n| S         |\no---o---o---o\n"


def write_map(folder, pixels, suffix="png", **settings):
    Image.fromarray(pixels).save(folder / f"m.{suffix}")
    content = {"image": f"m.{suffix}", "resolution": 0.1, "origin": [0, 0, 0], "negate": 0}
    content |= {"occupied_thresh": 0.65, "free_thresh": 0.25, **settings}
    (folder / "m.yaml").write_text(yaml.safe_dump(content))
    return folder / "m.yaml"


def half_explored():
    """Floor in the top half of the image, a wall across the middle, and unexplored grey below."""
    pixels = np.full((60, 80), 205, np.uint8)
    pixels[:30], pixels[30:32] = 254, 0
    return pixels


@pytest.mark.parametrize("suffix", ["pgm", "png", "bmp"])
def test_a_map_keeps_its_origin_and_yaw_and_unexplored_grey_is_no_floor(tmp_path, suffix):
    world = load_world(
        write_map(tmp_path, half_explored(), suffix, origin=[10, 20, math.pi / 2]), BURGER
    )
    assert world.floor.bounds == pytest.approx((4, 20, 7, 28), abs=0.06)


@pytest.mark.parametrize(
    ("change", "settings"),
    [
        (lambda p: 255 - p, {"negate": 1, "free_thresh": 0.196}),
        (lambda p: np.dstack([p] * 3), {}),
        (lambda p: p.astype(np.uint16) * 257, {}),
        (lambda p: np.where(p == 254, 0, 100).astype(np.uint8), {"mode": "raw"}),
        (
            lambda p: np.dstack([p * 0 + 255] * 3 + [np.where(p == 254, 255, 0).astype(np.uint8)]),
            {"mode": "Scale"},
        ),
    ],
    ids=["negate", "rgb", "16 bit", "raw", "scale"],
)
def test_every_way_of_storing_a_map_gives_the_same_floor(tmp_path, change, settings):
    world = load_world(write_map(tmp_path, change(half_explored()), **settings), BURGER)
    assert world.floor.bounds == pytest.approx((0, 3, 8, 6), abs=0.06)


def test_one_occupied_pixel_is_an_obstacle(tmp_path):
    pixels = half_explored()
    pixels[10, 40] = 0
    assert not load_world(write_map(tmp_path, pixels), BURGER).floor.contains(Point(4.05, 4.95))


@pytest.mark.parametrize(
    "name",
    ["student_real_corridor/map4", "mit_stata_basement/stata_basement", "f1tenth_levine/levine"],
)
def test_no_episode_starts_in_unexplored_space(public_data, name):
    path = public_data / "maps" / f"{name}.yaml"
    content, random = yaml.safe_load(path.read_text()), np.random.default_rng(0)
    pixels = np.asarray(Image.open(path.parent / content["image"]).convert("L"))[::-1]
    course, (x, y, yaw) = Course(load_world(path, BURGER), BURGER), content["origin"]
    for _ in range(100):
        place = (
            (complex(*course.start(random)[:2]) - complex(x, y))
            * np.exp(-1j * yaw)
            / content["resolution"]
        )
        assert pixels[int(place.imag), int(place.real)] > 240


@pytest.mark.parametrize(
    "text",
    [
        MAZE,
        MAZE.replace("\n", "\r\n"),
        f"My maze\n\n{MAZE}\n\n",
        MAZE.replace("o", "+"),
        MAZE.upper(),
        MAZE.replace("\n", "  \n\n"),
        "\ufeff" + MAZE.strip(),
    ],
)
def test_a_maze_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "m.txt").write_bytes(text.encode())
    world = load_world(tmp_path / "m.txt", KHEPERA)
    assert world.floor.bounds == pytest.approx((0.006, 0.006, 0.534, 0.354))
    assert not world.floor.contains(Point(0.27, 0.18))
    assert world.floor.contains(Point(0.09, 0.18))
    assert len({start[:2] for start in world.starts}) == 5  # one cell is walled in


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(MAZE)),
            st.sampled_from(["", " ", "\n", "o", "|", "-", "é", "\t"]),
            st.integers(0, 5),
        ),
        max_size=4,
    )
)
def test_a_mangled_maze_loads_or_gets_one_error(tmp_path, edits):
    text = MAZE
    for at, insert, cut in edits:
        text = text[:at] + insert + text[at + cut :]
    (tmp_path / "m.txt").write_text(text)
    try:
        assert load_world(tmp_path / "m.txt", KHEPERA).floor.area > 0
    except InputError as error:
        assert "m.txt" in str(error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("outline: [[0,0],[1,1],[1,0],[0,1]]", "no simple polygon"),
        ("outlin: [[0,0],[1,0],[1,1]]", "did you mean 'outline'"),
        ("outline: [[0,0],[1,0],[1,.nan]]", "three or more corners"),
        ("outline: [[0,0],[.5,0],[.5,.5]]", "too narrow"),
        ("outline: [[0,0],[9,0],[9,9]]\nstarts: [[1,8,0]]", "not on free floor"),
        ("outline: [[0,0],[9,0]\n", "line 2: not valid YAML"),
        ("a: " + "[" * 30 + "]" * 30, "nested deeper"),
        (
            "a: &a [1,1,1,1,1,1,1,1,1]\n"
            + "".join(
                f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
            ),
            "200,000 values",
        ),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_bad_room_gets_one_error(cli, tmp_path, text, cause):
    (tmp_path / "w.yaml").write_text(text)
    assert cause in cli.refused("simulate", "rule", "--world", "w.yaml", "--trace", "t.csv")


def test_generated_worlds_follow_their_seed():
    first, again, other = (load_world(f"building:{seed}", BURGER).floor for seed in (4, 4, 5))
    assert first.equals(again)
    assert not first.equals(other)
