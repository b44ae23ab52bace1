from dataclasses import replace
from importlib.resources import files
from itertools import combinations

import pytest

from icetable.core.errors import SetupError
from icetable.games.icecool.board import load_board, parse_board

SCHOOL = load_board("school")
FILE = (files("icetable.games.icecool.board") / "school.toml").read_text("utf-8")
LAST_DOOR = "{ rooms = [4, 5], centre = [190, 290], width = 56 },"
LAST_ROOM = '{ name = "Computer room", x = [190, 350], y = [190, 350] },'


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "board.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_board(str(path))

    return load


def is_solid(x, y, z):
    return any(b.x0 < x < b.x1 and b.y0 < y < b.y1 and b.z0 < z < b.z1 for b in SCHOOL.boxes)


def test_the_school_begins_with_the_classroom_and_the_kitchen():
    assert [room.name for room in SCHOOL.rooms[:2]] == ["Classroom", "Kitchen"]
    assert SCHOOL.room_at(SCHOOL.circle.x, SCHOOL.circle.y) == 0
    assert SCHOOL.room_at(-1, 0) is None


def test_rooms_are_adjacent_when_they_share_a_wall():
    apart = [pair for pair in combinations(range(5), 2) if not SCHOOL.adjacent(*pair)]
    assert apart == [(0, 1), (2, 3)]
    assert not SCHOOL.adjacent(0, 0)


def test_every_edge_of_a_room_is_solid_except_under_a_lintel():
    for edge in (edge for room in SCHOOL.rooms for edge in room.edges):
        for along in range(edge.start, edge.end):
            x, y = edge.along_and_across(along + 0.25, edge.at)
            in_door = any(abs(x - d.x) + abs(y - d.y) < d.width / 2 for d in SCHOOL.doors)
            assert is_solid(x, y, 1) != in_door
            assert is_solid(x, y, SCHOOL.door_height + 0.5)
            assert not is_solid(x, y, SCHOOL.wall_height + 0.5)


def test_no_two_boxes_overlap():
    for a, b in combinations(SCHOOL.boxes, 2):
        assert any(min(a[i + 3], b[i + 3]) <= max(a[i], b[i]) for i in range(3))


def test_a_copy_of_a_bundled_board_goes_by_its_name(load):
    assert load(FILE).text == "school"
    assert hash(load(FILE)) == hash(parse_board(" School "))


def test_any_other_board_is_carried_whole_on_one_line(load):
    board = load(FILE.replace("Art room", "Zoë's café"))
    assert board != SCHOOL
    assert parse_board(board.text) == load_board(board.text) == board
    assert not set(board.text) & set("#;:\n")


def test_parsing_never_reads_a_path(tmp_path):
    (path := tmp_path / "board.toml").write_text(FILE)
    with pytest.raises(SetupError, match="a board is school, or a whole board in braces"):
        parse_board(str(path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_is_saved(load, encoding, line_end):
    text = FILE.replace("Kitchen", "Café")
    assert load(text.replace("\n", line_end).encode(encoding)).rooms[1].name == "Café"


def test_a_word_processors_quotes_and_spaces_are_read_as_plain_ones(load):
    assert load(FILE.replace('"Kitchen"', "\u201cKitchen\u201d").replace(" ", "\xa0")) == SCHOOL


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x = [0, 350]", "x = [0, 360]", r"rooms 1 \(Classroom\) and 3 \(Art room\) overlap"),
        ("x = [0, 350]", "x = [350, 0]", "room 1 .* too small"),
        ("x = [0, 350]", "x = [0, 99]", "room 1 .* too small"),
        ("x = [0, 350]", "x = [-5, 350]", "x of room 1 must be from 0 to 3000 mm"),
        ("x = [0, 350]", "x = [0, 350.5]", "x of room 1 must be a whole number"),
        ("x = [0, 350]", "x = 350", "x of room 1 must be two whole numbers"),
        ("x = [0, 350], ", "", "room 1 has no x"),
        ('"Kitchen"', '"classroom"', "both named"),
        ('"Kitchen"', '"Room #2"', "room 2 needs a name"),
        ('"Kitchen"', "2", "name of room 2 must be text"),
        ("[350, 95]", "[340, 95]", "door 1 is in no wall: rooms 1 and 3 meet at x = 350"),
        ("[350, 95]", "[350, 20]", "door 1 must leave 4 mm"),
        ("rooms = [1, 3]", "rooms = [1, 2]", "door 1 is in no wall: rooms 1 and 2 share none"),
        ("rooms = [1, 3]", "rooms = [0, 3]", "numbered 1 to 5"),
        ("width = 56", "width = 20", "width of door 1 must be from 30"),
        (LAST_DOOR, LAST_DOOR * 2, "doors 7 and 8 join the same rooms"),
        (LAST_DOOR, LAST_DOOR * 7, "at most 12 doors"),
        (LAST_DOOR, "7", "door 7 must be a table"),
        (LAST_ROOM, LAST_ROOM * 5, "2 to 8 rooms, not 9"),
        (
            LAST_ROOM,
            LAST_ROOM + '{ name = "Shed", x = [540, 700], y = [0, 190] }',
            r"room 6 \(Shed\) cannot be reached",
        ),
        ("fish = true", "fish = false", "exactly 3 doors must have fish, not 2"),
        ("fish = true", "fish = 1", "true or false"),
        ("[175, 95]", "[400, 95]", "red circle must lie in room 1"),
        ("door_height = 42", "door_height = 45", "door_height must be from 38 to 44"),
        ("line_inset = 35", "line_inset = 10", "line_inset must be from 16"),
        ("wall_height = 45", "wall_height = true", "wall_height must be a whole number"),
        ("wall_height = 45", "wall_height = 0x" + "f" * 5000, "far too large"),
        ("wall_height", "wall_hieght", "unknown key 'wall_hieght': did you mean wall_height"),
        ("format = 1", "format = 2", "format 1, not '2'"),
        ("format = 1", "", "has no format"),
        ("format = 1", "format 1", "valid TOML.*line 4"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_board_is_refused_in_one_line_that_names_the_cause(load, old, new, message):
    with pytest.raises(SetupError, match=message) as error:
        load(FILE.replace(old, new, 1))
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("text", ["", "{", "{}", "{a=" + "[" * 5000, "{}\nx = 1", None, 7])
def test_nonsense_is_no_board(text):
    with pytest.raises(SetupError):
        parse_board(text)


def test_a_file_that_is_missing_or_not_text_is_refused(load, tmp_path):
    with pytest.raises(SetupError, match="cannot be read"):
        load_board(str(tmp_path / "absent.toml"))
    with pytest.raises(SetupError, match="plain text"):
        load(bytes(100))


def test_a_board_made_in_code_is_checked_too():
    with pytest.raises(SetupError, match="cannot be reached"):
        replace(SCHOOL, doors=SCHOOL.doors[:1])


@pytest.mark.parametrize(
    "pasted",
    [
        f"```toml\n{FILE}```",
        "".join(f"> {line[:1].upper()}{line[1:]}\n" for line in FILE.split("\n")),
        FILE.replace('"Kitchen"', "\u2018Kitchen\u2019").replace(" ", "\u202f\u200b"),
    ],
    ids=["a fence", "a quotation with capitals", "single quotes and invisible characters"],
)
def test_a_board_reads_the_same_out_of_a_chat(load, pasted):
    assert load(pasted) == SCHOOL
