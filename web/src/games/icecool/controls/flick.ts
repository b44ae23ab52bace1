// A flick's numbers, and how a pull or a key sets them.

import type { Camera, Pixel } from "../scene/camera";
import { bearingOf, clamp, type Point, towards } from "../scene/geometry";
import type { Aim } from "../scene/snapshot";

export const FULL = 100;
/** Letting go this near the penguin is no flick. */
export const SLACK_PX = 18;
const LONGEST_PULL_PX = 200;
const SHORTEST_PULL_PX = 44;
const SCREEN_EDGE_PX = 8;
/** Most flicks are soft, so the first half of a pull gives less than half of the power. */
const POWER_CURVE = 1.35;

/** Where the finger lands on the penguin. */
export interface Spot {
  side: number;
  height: number;
}

export const CENTRE_SPOT: Spot = { side: 0, height: 0 };

/** `frame` is where the view lies on the screen. Null while the pull is too short to count. */
export function aimOfPull(camera: Camera, penguin: Point, finger: Pixel, frame: Pixel): Aim | null {
  const centre = camera.project(penguin);
  const length = Math.hypot(finger.x - centre.x, finger.y - centre.y);
  if (length <= SLACK_PX) return null;
  const way = { x: (finger.x - centre.x) / length, y: (finger.y - centre.y) / length };
  const share = Math.min((length - SLACK_PX) / stretchOf(centre, way, frame), 1);
  const ahead = camera.pointAt({ x: centre.x - way.x, y: centre.y - way.y }, penguin[1]);
  return { direction: bearingOf(penguin, ahead), power: Math.ceil(FULL * share ** POWER_CURVE) };
}

/** Where a finger must let go for an aim. */
export function pullFor(
  camera: Camera,
  penguin: Point,
  { direction, power }: Aim,
  frame: Pixel,
): Pixel {
  const [centre, behind] = [
    camera.project(penguin),
    camera.project(towards(penguin, direction, -1)),
  ];
  const step = Math.hypot(behind.x - centre.x, behind.y - centre.y);
  const way = { x: (behind.x - centre.x) / step, y: (behind.y - centre.y) / step };
  const share = ((power - 0.5) / FULL) ** (1 / POWER_CURVE);
  const length = SLACK_PX + share * stretchOf(centre, way, frame);
  return { x: centre.x + way.x * length, y: centre.y + way.y * length };
}

/** The pixels from no power to full power, which are fewer near the edge of the screen. */
function stretchOf(centre: Pixel, way: Pixel, frame: Pixel): number {
  const room = Math.min(
    roomToEdge(frame.x + centre.x, way.x, innerWidth),
    roomToEdge(frame.y + centre.y, way.y, innerHeight),
  );
  return clamp(room, SHORTEST_PULL_PX, Math.min(LONGEST_PULL_PX, 0.4 * innerWidth)) - SLACK_PX;
}

function roomToEdge(from: number, way: number, extent: number): number {
  return ((way < 0 ? from : extent - from) - SCREEN_EDGE_PX) / Math.abs(way);
}

const ARROWS: Record<string, Pixel> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** The way that an arrow key points, with y up. The key then does nothing else. */
export function arrowOf(event: KeyboardEvent): Pixel | undefined {
  const arrow = ARROWS[event.key];
  if (arrow) event.preventDefault();
  return arrow;
}

export const nudged = ({ direction, power }: Aim, arrow: Pixel, step: number): Aim => ({
  direction: (direction + arrow.x * step + 360) % 360,
  power: clamp(power + arrow.y * step, 1, FULL),
});
