"""The same penguins and walls in MuJoCo, as an independent check on the simulator.

It shares the simulator's measurements and none of its code. MuJoCo works in metres.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import mujoco
import numpy as np

from icetable.games.icecool.board.geometry import Box
from icetable.games.icecool.physics import Point, body, solver
from icetable.games.icecool.physics.flick import Impulse

MM: Final = 0.001  # m
STEP: Final = 0.0005  # s. At 1 ms, penguins go through walls.
FINE_STEP: Final = 0.00005  # s. At STEP, a bounce depends on where in a step the contact begins.
LOOK: Final = 0.01  # s
LONGEST_FLICK: Final = 8.0  # s
STILL_SPEED: Final = 0.3  # rad/s, and cm/s
STILL_LOOKS: Final = 10
# MuJoCo has no restitution. These time constants and damping ratios bounce about as much.
FLOOR_SPRING: Final = "0.002 0.6"
WALL_SPRING: Final = "0.002 0.2"
PENGUIN_SPRING: Final = "0.006 0.11"


class Outcome(NamedTuple):
    places: list[tuple[float, float]]  # mm
    jump: float  # mm that the flicked penguin's base rose


class Peer:
    def __init__(self, boxes: Sequence[Box], penguins: int, step: float = STEP) -> None:
        self.model = mujoco.MjModel.from_xml_string(scene(boxes, penguins))
        self.model.opt.timestep = step
        self.data = mujoco.MjData(self.model)
        self.steps_per_look = round(LOOK / step)

    def strike(self, places: Sequence[Point], flicked: int, impulse: Impulse) -> Outcome:
        mujoco.mj_resetData(self.model, self.data)
        poses = self.data.qpos.reshape(-1, 7)  # a body's origin is the centre of its base
        poses[:, :3] = [(x * MM, y * MM, body.BASE_RADIUS * MM) for x, y in places]
        self.apply(flicked, impulse)
        highest, still = 0.0, 0
        while still < STILL_LOOKS and self.data.time < LONGEST_FLICK:
            mujoco.mj_step(self.model, self.data, self.steps_per_look)
            highest = max(highest, poses[flicked, 2] / MM - body.BASE_RADIUS)
            speeds = np.abs(self.data.qvel.reshape(-1, 6)) * (100, 100, 100, 1, 1, 1)
            still = still + 1 if speeds.max() < STILL_SPEED else 0
        return Outcome([(x / MM, y / MM) for x, y in poses[:, :2].tolist()], float(highest))

    def apply(self, flicked: int, impulse: Impulse) -> None:
        """Let MuJoCo work out the motion that the impulse causes."""
        mujoco.mj_forward(self.model, self.data)
        east, south, speed, offset, height = impulse
        push = np.array([east, south, 0]) * speed * MM * body.MASS
        point = np.array([-south * offset, east * offset, height]) * MM
        point[:2] += self.data.xpos[flicked + 1, :2]
        momentum, velocity = np.zeros(self.model.nv), np.zeros((1, self.model.nv))
        mujoco.mj_applyFT(self.model, self.data, push, np.zeros(3), point, flicked + 1, momentum)
        mujoco.mj_solveM(self.model, self.data, velocity, momentum[None])
        self.data.qvel[:] = velocity[0]


def scene(boxes: Sequence[Box], penguins: int) -> str:
    floor = surface(solver.FLOOR_FRICTION, FLOOR_SPRING)
    return f"""
        <mujoco>
          <option integrator="implicitfast" cone="elliptic"/>
          <worldbody>
            <geom type="plane" size="0 0 1" priority="1" {floor}/>
            {"".join(map(wall, boxes))}
            {penguin() * penguins}
          </worldbody>
        </mujoco>"""


def surface(friction: float, spring: str) -> str:
    turning = metres(solver.SPINNING_FRICTION, solver.ROLLING_FRICTION)
    return f'condim="6" friction="{friction} {turning}" solref="{spring}"'


def wall(box: Box) -> str:
    low, high = np.array(box[:3]), np.array(box[3:])
    shape = f'pos="{metres(*(low + high) / 2)}" size="{metres(*(high - low) / 2)}"'
    return f'<geom type="box" {shape} priority="1" {surface(solver.WALL_FRICTION, WALL_SPRING)}/>'


def penguin() -> str:
    tilt, twist = (body.MASS * MM**2 * each for each in (body.TILT_INERTIA, body.TWIST_INERTIA))
    skin = surface(solver.PENGUIN_FRICTION, PENGUIN_SPRING)
    spheres = (
        f'<geom size="{metres(radius)}" pos="{metres(0, 0, rise - body.BASE_RISE)}" {skin}/>'
        for rise, radius in body.SPHERES
    )
    return f"""
        <body>
          <freejoint/>
          <inertial pos="{metres(0, 0, -body.BASE_RISE)}" mass="{body.MASS}"
                    diaginertia="{tilt} {tilt} {twist}"/>
          {"".join(spheres)}
        </body>"""


def metres(*millimetres: float) -> str:
    return " ".join(f"{length * MM:.6f}" for length in millimetres)
