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
        "Hit the penguin on its right side, and it hooks to the right. Curl through the door.",
        (170, 125),
        goal=4,
        way=Kind.DOOR,
        example=Flick(1160, 38, 100),
    ),
    Drill(
        "Jump",
        "Hit the penguin on the head, with about two thirds of full power. Hop over the wall.",
        (95, 400),
        goal=1,
        way=Kind.JUMP,
        example=Flick(900, 55, 0, 100),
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


def answer(attempt: IceCoolDrillQuestion) -> IceCoolDrill:
    if attempt["drill"] not in range(len(DRILLS)):
        raise Error(f"the drills are numbered from 0 to {len(DRILLS) - 1}")
    drill = DRILLS[attempt["drill"]]
    place, goal = attempt.get("place", drill.start), attempt.get("goal", drill.goal)
    film, done = None, False
    if "flick" in attempt:
        flick = read_flick(attempt["flick"].split())
        rng = None if attempt.get("preview") else new_rng()
        shot = simulate(SCHOOL, [place], 0, flick, rng, film=True, frame_rate=FRAME_RATE)
        is_curved_enough = abs(flick.side) > DEAD_ZONE or not drill.example.side
        film, done = film_of(shot), is_curved_enough and enters(shot, goal, drill.way)
        if drill.way is None:
            place = next_place(shot, place)
            goal, done = (places.CLASSROOM if done else goal), done and goal == places.CLASSROOM
    return IceCoolDrill(
        plan=plan_of(SCHOOL),
        titles=[each.title for each in DRILLS],
        advice=drill.advice,
        example=flick_of(drill.example),
        film=film,
        place=list(place),
        goal=goal,
        done=done,
    )


def enters(shot: Shot, room: int, way: Kind | None) -> bool:
    ways = {
        event.kind
        for event in shot.events
        if (event.kind == Kind.JUMP and event.b == room)
        or (event.kind == Kind.DOOR and room in SCHOOL.doors[event.a].rooms)
    }
    return not shot.outside[0] and (way in ways if way is not None else bool(ways))


def next_place(shot: Shot, start: Point) -> Point:
    """As in a game, except that a penguin near a wall always steps to the orange line."""
    rest = shot.places[0]
    if shot.outside[0] or rest is None:
        return start
    if places.lines_open_to(SCHOOL, rest):
        return places.point_on_line(SCHOOL, places.room_of(SCHOOL, rest), rest, [])
    return rest
