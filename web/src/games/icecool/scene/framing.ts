// What the camera must keep in sight.

import type { IceCoolPlan } from "../../../wire";
import { type Picture, pictureOf, type Scene } from "./picture";
import { above, boundsOf, cornersOf, mix, type Point, shrunk, towards } from "./space";
import { pathOf, type Reel } from "./timeline";

const MARGIN_MM = 14;
const AROUND_A_THING_MM = 42;
/** Room to pull back in, on every side of the penguin whose turn it is. */
const ELBOW_ROOM_MM = 85;

const around = (point: Point, reach: number) =>
  [0, 90, 180, 270].map((bearing) => towards(point, bearing, reach));

const aroundEach = (points: Point[]) => points.flatMap((at) => around(at, AROUND_A_THING_MM));

/** At a closeness of 0 this is the whole school, and at 1 only the action. */
export function pointsToFrame(
  plan: IceCoolPlan,
  scene: Scene,
  reel: Reel | null,
  closeness: number,
): Point[] {
  const school = cornersOf(shrunk(boundsOf(plan), -MARGIN_MM)).flatMap((corner) => [
    above(corner, -MARGIN_MM),
    above(corner, plan.wall_height),
  ]);
  const picture = pictureOf(
    plan,
    reel ? { ...reel.shot, places: reel.shot.starts, active: reel.seat } : scene,
  );
  const hero = picture.penguins.find(({ seat }) => seat === picture.active)?.at;
  if (!hero) return school;
  const lit = plan.rooms[picture.litRoom ?? -1];
  return [
    ...school.map((corner) => mix(corner, hero, closeness)),
    ...around(hero, closeness < 1 ? ELBOW_ROOM_MM : AROUND_A_THING_MM),
    ...aroundEach(reel ? journeysOf(reel) : []),
    ...aroundEach(closeness < 1 ? targetsOf(picture) : []),
    ...(lit ? cornersOf(lit).map((corner) => above(corner)) : []),
  ];
}

const targetsOf = ({ penguins, fish }: Picture) => [...penguins, ...fish].map(({ at }) => at);

function journeysOf({ shot: { film, ends } }: Reel): Point[] {
  if (!film) return ends.flatMap((end) => (end ? [above(end)] : []));
  // A penguin that leaves the school may slide a long way, and is not followed.
  const leaves = (seat: number) => film.moments.find((m) => m.kind === "out" && m.seat === seat);
  return film.tracks
    .flatMap((_, seat) => pathOf(film, seat, 0, leaves(seat)?.time))
    .map(([x, y, z]) => [x, y + AROUND_A_THING_MM / 2, z]);
}
