// One camera for both renderers and for the buttons that lie over the scene.

import { DEGREE, dot, type Point } from "./geometry";

export const FIELD_OF_VIEW_DEGREES = 30;
const SPREAD = Math.tan((FIELD_OF_VIEW_DEGREES / 2) * DEGREE);
/** Kept clear at the top, where labels and buttons lie over the scene. */
const HEADROOM_PX = 30;
/** A ray that would miss the floor is bent down to this slope. */
const LEAST_DESCENT = 0.05;

/** Degrees. At no yaw the camera looks north, and at a pitch of 90 straight down. */
export interface Angle {
  yaw: number;
  pitch: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Pixel {
  x: number;
  y: number;
}

export const OVERHEAD: Angle = { yaw: 0, pitch: 90 };

/** The camera's right, up and backward. */
function axesOf({ yaw, pitch }: Angle): [Point, Point, Point] {
  const [sinYaw, cosYaw] = [Math.sin(yaw * DEGREE), Math.cos(yaw * DEGREE)];
  const [sin, cos] = [Math.sin(pitch * DEGREE), Math.cos(pitch * DEGREE)];
  return [
    [cosYaw, 0, -sinYaw],
    [-sinYaw * sin, cos, -cosYaw * sin],
    [sinYaw * cos, sin, cosYaw * cos],
  ];
}

export function intoCamera(point: Point, angle: Angle): Point {
  return axesOf(angle).map((axis) => dot(axis, point)) as Point;
}

export function intoWorld(point: Point, angle: Angle): Point {
  const [right, up, back] = axesOf(angle);
  return ([0, 1, 2] as const).map((n) => dot([right[n], up[n], back[n]], point)) as Point;
}

/** The nearest place from which all the points are in sight. */
export function eyeToSee(points: Point[], angle: Angle, { width, height }: Size): Point {
  const seen = points.map((point) => intoCamera(point, angle));
  const fit = (axis: 0 | 1, lowSpread: number, highSpread: number) => {
    const high = Math.max(...seen.map((point) => point[axis] + highSpread * point[2]));
    const low = Math.min(...seen.map((point) => point[axis] - lowSpread * point[2]));
    const back = (high - low) / (lowSpread + highSpread);
    return { middle: high - highSpread * back, back };
  };
  const across = fit(0, (SPREAD * width) / height, (SPREAD * width) / height);
  const up = fit(1, SPREAD, SPREAD * (1 - (2 * HEADROOM_PX) / height));
  return intoWorld([across.middle, up.middle, Math.max(across.back, up.back)], angle);
}

export class Camera {
  private readonly focalLength: number;

  constructor(
    readonly eye: Point,
    readonly angle: Angle,
    readonly size: Size,
  ) {
    this.focalLength = size.height / 2 / SPREAD;
  }

  /** Where a point shows, and how many pixels a millimetre takes there. */
  project([x, y, z]: Point): Pixel & { scale: number } {
    const { eye, angle, size } = this;
    const [right, up, back] = intoCamera([x - eye[0], y - eye[1], z - eye[2]], angle);
    const scale = this.focalLength / Math.max(-back, 1);
    return { x: size.width / 2 + right * scale, y: size.height / 2 - up * scale, scale };
  }

  /** The point under a pixel, at a height above the floor. */
  pointAt({ x, y }: Pixel, height = 0): Point {
    const { eye, angle, size, focalLength } = this;
    const ray = intoWorld([x - size.width / 2, size.height / 2 - y, -focalLength], angle);
    const reach = (eye[1] - height) / Math.max(-ray[1], LEAST_DESCENT * focalLength);
    return [eye[0] + ray[0] * reach, height, eye[2] + ray[2] * reach];
  }
}
