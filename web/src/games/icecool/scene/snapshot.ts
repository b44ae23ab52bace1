// What stands in the school, and what a renderer is asked to draw of it at one instant.

import type { IceCoolPlan } from "../../../wire";
import type { Camera } from "./camera";
import {
  above,
  BASE_RADIUS_MM,
  type Place,
  type Point,
  type Quaternion,
  UPRIGHT,
} from "./geometry";

export const FISH_LENGTH_MM = 34;
const FISH_SPACING_MM = 19;
const FISH_ABOVE_WALL_MM = 5;

export interface Aim {
  /** Degrees clockwise from north. */
  direction: number;
  power: number;
}

export interface Scene {
  catcher: number | null;
  places: (Place | null)[];
  /** By seat, the doors on which its fish hang. */
  fish: number[][];
  /** The seat whose turn it is. */
  active: number | null;
  aim?: Aim | null;
  /** Dots on the floor, in the colour of `pathOf`, or else of the active seat. */
  path?: Point[];
  pathOf?: number;
  litRoom?: number;
}

export interface Penguin {
  seat: number;
  /** The centre of its base. */
  at: Point;
  /** The bearing of its beak, before `turn`. */
  heading: number;
  turn: Quaternion;
  isCatcher: boolean;
}

export interface Fish {
  key: string;
  seat: number;
  door: number;
  at: Point;
  heading: number;
  size: number;
}

export interface Snapshot {
  penguins: Penguin[];
  fish: Fish[];
  /** The seat that has a ring on the floor. */
  active: number | null;
  dots: Point[];
  dotsOf: number;
  litRoom?: number;
}

export interface Renderer {
  render(snapshot: Snapshot, camera: Camera): void;
  dispose(): void;
}

export type RendererFactory = (
  canvas: HTMLCanvasElement,
  plan: IceCoolPlan,
  colours: string[],
) => Renderer;

export function snapshotOf(plan: IceCoolPlan, scene: Scene): Snapshot {
  const { places, catcher, active, path = [], pathOf: dotsOf = active ?? 0, litRoom } = scene;
  const penguins = places.flatMap((place, seat) => {
    if (!place) return [];
    const at = above(place, BASE_RADIUS_MM);
    return [{ seat, at, heading: 0, turn: UPRIGHT, isCatcher: seat === catcher }];
  });
  return { penguins, fish: fishOnDoors(plan, scene.fish), active, dots: path, dotsOf, litRoom };
}

/** Fish lie side by side across their lintel. A key lasts while its fish is moved. */
export function fishOnDoors(plan: IceCoolPlan, doorsBySeat: number[][]): Fish[] {
  const all = doorsBySeat.flatMap((doors, seat) =>
    doors.map((door, index) => ({ key: `fish ${seat} ${index}/${doors.length}`, seat, door })),
  );
  return plan.doors.flatMap(({ x, y, width, runs_east }, door) => {
    const here = all.filter((fish) => fish.door === door);
    const spacing = Math.min(FISH_SPACING_MM, (1.5 * width) / here.length);
    return here.map((fish, index) => {
      const along = (index - (here.length - 1) / 2) * spacing;
      const place = runs_east ? [x + along, y] : [x, y + along];
      const at = above(place, plan.wall_height + FISH_ABOVE_WALL_MM);
      return { ...fish, at, heading: runs_east ? 190 : 260, size: 1 };
    });
  });
}
