// What the camera must keep in sight.

import type { IceCoolPlan } from "../../../wire";
import { above, boundsOf, cornersOf, mix, type Point, shrunk, towards } from "./geometry";
import { type Scene, type Snapshot, snapshotOf } from "./snapshot";
import { type Playback, pathOf } from "./timeline";

const MARGIN_MM = 14;
const AROUND_A_THING_MM = 42;
/** Room to pull back in, on every side of the penguin whose turn it is. */
const PULL_ROOM_MM = 85;

const around = (point: Point, reach: number) =>
  [0, 90, 180, 270].map((bearing) => towards(point, bearing, reach));

const aroundEach = (points: Point[]) => points.flatMap((at) => around(at, AROUND_A_THING_MM));

/** At a closeness of 0 this is the whole school, and at 1 only the action. */
export function pointsToFrame(
  plan: IceCoolPlan,
  scene: Scene,
  playback: Playback | null,
  closeness: number,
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
  const lit = plan.rooms[snapshot.litRoom ?? -1];
  return [
    ...school.map((corner) => mix(corner, active, closeness)),
    ...around(active, closeness < 1 ? PULL_ROOM_MM : AROUND_A_THING_MM),
    ...aroundEach(playback ? pathsOf(playback) : []),
    ...aroundEach(closeness < 1 ? targetsOf(snapshot) : []),
    ...(lit ? cornersOf(lit).map((corner) => above(corner)) : []),
  ];
}

const targetsOf = ({ penguins, fish }: Snapshot) => [...penguins, ...fish].map(({ at }) => at);

function pathsOf({ shot: { film, ends } }: Playback): Point[] {
  if (!film) return ends.flatMap((end) => (end ? [above(end)] : []));
  // A penguin that leaves the school may slide a long way, and is not followed.
  const leaves = (seat: number) => film.moments.find((m) => m.kind === "out" && m.seat === seat);
  return film.tracks
    .flatMap((_, seat) => pathOf(film, seat, 0, leaves(seat)?.time))
    .map(([x, y, z]) => [x, y + AROUND_A_THING_MM / 2, z]);
}
