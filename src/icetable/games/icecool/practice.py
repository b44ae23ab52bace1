"""The warm-up: three drills, and a run round the school. Here alone the whole path is shown."""

from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from icetable.core.errors import Error
from icetable.core.seeds import new_rng
from icetable.games.icecool.board import bundled
from icetable.games.icecool.notation import read_flick
from icetable.games.icecool.physics import DEAD_ZONE, Flick, Kind, Point, Shot, simulate
from icetable.games.icecool.referee import places
from icetable.games.icecool.view.film import FRAME_RATE, IceCoolFilm, film_of
from icetable.games.icecool.view.seat_view import IceCoolFlick, IceCoolPlan, flick_of, plan_of


class Drill(NamedTuple):
    title: str
    advice: str
    start: Point
    goal: int  # a room
    way: Kind | None  # how it must be entered; None for the run, which takes many flicks
    example: Flick


FLEW_OUT = "That flew out of the school. Use less power."
WRONG_WAYS = (
    "That went over the wall. This time, go through the door.",
    "That went through the door. This time, go over the wall.",
)
SCHOOL = bundled("school")
DRILLS = (
    Drill(
        "Straight",
        "Pull back from the penguin, and let go. Slide through the door into the lit room.",
        places.start_of(SCHOOL),
        goal=2,
        way=Kind.DOOR,
        example=Flick(900, 32),
    ),
    Drill(
        "Curve",
        "Pick the right side of the small penguin, and yours hooks right. Curl through the door.",
        (170, 125),
        goal=4,
        way=Kind.DOOR,
        example=Flick(1160, 38, 100),
    ),
    Drill(
        "Jump",
        "Pick the small penguin’s head, and use about half of full power. Hop over the wall.",
        (500, 445),
        goal=2,
        way=Kind.JUMP,
        example=Flick(0, 55, 0, 100),
    ),
    Drill(
        "Round the school",
        "Now any way you like: get to the Kitchen, and then back to the Classroom.",
        places.start_of(SCHOOL),
        goal=places.KITCHEN,
        way=None,
        example=Flick(900, 30),
    ),
)


class IceCoolDrillQuestion(TypedDict):
    """Without a flick, this asks for the start of a drill."""

    drill: int
    flick: NotRequired[str]  # its numbers, as in "90.0 40 side -30"
    preview: NotRequired[bool]  # with no random error
    # In the run, these two are passed back from the last answer.
    place: NotRequired[tuple[int, int]]
    goal: NotRequired[int]


class IceCoolDrill(TypedDict):
    plan: IceCoolPlan
    titles: list[str]
    advice: str
    example: IceCoolFlick  # one that works
    film: IceCoolFilm | None
    place: list[int]  # where the next flick starts
    goal: int  # the room to reach next
    done: bool
    remark: str  # why the flick did not count, or what is next in the run


def answer(attempt: IceCoolDrillQuestion) -> IceCoolDrill:
    if attempt["drill"] not in range(len(DRILLS)):
        raise Error(f"the drills are numbered from 0 to {len(DRILLS) - 1}")
    drill = DRILLS[attempt["drill"]]
    place, goal = attempt.get("place", drill.start), attempt.get("goal", drill.goal)
    film, done, remark = None, False, ""
    if "flick" in attempt:
        flick = read_flick(attempt["flick"].split())
        rng = None if attempt.get("preview") else new_rng()
        shot = simulate(SCHOOL, [place], 0, flick, rng, film=True, frame_rate=FRAME_RATE)
        film = film_of(shot)
        if drill.way is None:
            place = next_place(shot, place)
            has_arrived = places.room_of(SCHOOL, place) == goal
            done = has_arrived and goal == places.CLASSROOM
            goal = places.CLASSROOM if has_arrived else goal
            remark = FLEW_OUT if shot.outside[0] else f"Next: the {SCHOOL.rooms[goal].name}."
        else:
            remark = why_not(drill, flick, shot)
            done = not remark
    return IceCoolDrill(
        plan=plan_of(SCHOOL),
        titles=[each.title for each in DRILLS],
        advice=drill.advice,
        example=flick_of(drill.example),
        film=film,
        place=list(place),
        goal=goal,
        done=done,
        remark=remark,
    )


def why_not(drill: Drill, flick: Flick, shot: Shot) -> str:
    """Empty if the flick passes the drill."""
    ways = {
        event.kind
        for event in shot.events
        if (event.kind == Kind.JUMP and event.b == drill.goal)
        or (event.kind == Kind.DOOR and drill.goal in SCHOOL.doors[event.a].rooms)
    }
    if shot.outside[0]:
        return FLEW_OUT
    if drill.example.side and flick.side <= DEAD_ZONE:
        return "That did not curve to the right. Pick the small penguin’s right side."
    if not ways:
        return "That did not reach the lit room. Try again!"
    return "" if drill.way in ways else WRONG_WAYS[drill.way == Kind.JUMP]


def next_place(shot: Shot, start: Point) -> Point:
    """As in a game, except that a penguin near a wall always steps to the orange line."""
    rest = shot.places[0]
    if shot.outside[0] or rest is None:
        return start
    if places.lines_open_to(SCHOOL, rest):
        return places.point_on_line(SCHOOL, places.room_of(SCHOOL, rest), rest, [])
    return rest
