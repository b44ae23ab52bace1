// What the camera must keep in sight.

import type { IceCoolPlan } from "../../../wire";
import {
  above,
  bearingOf,
  boundsOf,
  centreOf,
  cornersOf,
  type Point,
  shrunk,
  towards,
} from "./geometry";
import { type Scene, snapshotOf } from "./snapshot";
import { type Playback, pathOf } from "./timeline";

/** The whole school, the part round the penguin that is about to be flicked, or only a shot. */
export type Framing = "school" | "penguin" | "shot";

const MARGIN_MM = 14;
const AROUND_A_THING_MM = 42;
/** Room to pull back in, on every side of the penguin whose turn it is. */
const PULL_ROOM_MM = 70;
/** Near a penguin, the view reaches this far into its room. */
const [AHEAD_MM, AROUND_AHEAD_MM] = [45, 115];

const around = (point: Point, reach: number) =>
  [0, 90, 180, 270].map((bearing) => towards(point, bearing, reach));

export function pointsToFrame(
  plan: IceCoolPlan,
  scene: Scene,
  playback: Playback | null,
  framing: Framing,
): Point[] {
  const school = cornersOf(shrunk(boundsOf(plan), -MARGIN_MM)).flatMap((corner) => [
    above(corner, -MARGIN_MM),
    above(corner, plan.wall_height),
  ]);
  const snapshot = snapshotOf(
    plan,
    playback ? { ...playback.shot, places: playback.shot.starts, active: playback.seat } : scene,
  );
  const active = snapshot.penguins.find(({ seat }) => seat === snapshot.active)?.at;
  if (!active) return school;
  if (framing === "school")
    return [...school, ...(playback ? [] : around(active, AROUND_A_THING_MM))];
  const path = (playback ? pathsOf(playback) : []).flatMap((at) => around(at, AROUND_A_THING_MM));
  if (framing === "shot") return [...around(active, PULL_ROOM_MM), ...path];
  const [x, , z] = active;
  const room = plan.rooms.find(({ x0, y0, x1, y1 }) => x0 <= x && x <= x1 && y0 <= z && z <= y1);
  const ahead = towards(
    active,
    bearingOf(active, above(centreOf(room ?? boundsOf(plan)))),
    AHEAD_MM,
  );
  return [...around(active, PULL_ROOM_MM), ...around(ahead, AROUND_AHEAD_MM), ...path];
}

function pathsOf({ shot: { film, ends } }: Playback): Point[] {
  if (!film) return ends.flatMap((end) => (end ? [above(end)] : []));
  // A penguin that leaves the school may slide a long way, and is not followed.
  const leaves = (seat: number) => film.moments.find((m) => m.kind === "out" && m.seat === seat);
  return film.tracks
    .flatMap((_, seat) => pathOf(film, seat, 0, leaves(seat)?.time))
    .map(([x, y, z]) => [x, y + AROUND_A_THING_MM / 2, z]);
}
