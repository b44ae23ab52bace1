// Millimetres. A place is [east, south] on the floor, and a point is [east, up, south].

import type { IceCoolPlan, IceCoolRoom } from "../../../wire";

export type Place = number[];
export type Point = [number, number, number];
export type Quaternion = [number, number, number, number];
export type Rectangle = Omit<IceCoolRoom, "name">;

export const BASE_RADIUS_MM = 13.5;
export const UPRIGHT: Quaternion = [0, 0, 0, 1];
export const DEGREE = Math.PI / 180;

export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

export const mix = <T extends number[]>(from: T, to: T, share: number) =>
  from.map((value, axis) => value + ((to[axis] ?? value) - value) * share) as T;

export const dot = (a: number[], b: number[]) =>
  a.reduce((sum, value, axis) => sum + value * (b[axis] ?? 0), 0);

export const above = ([x = 0, y = 0]: Place, height = 0): Point => [x, height, y];

/** The point that lies so far from another, on a bearing in degrees clockwise from north. */
export const towards = ([x, y, z]: Point, bearing: number, distance: number): Point => [
  x + Math.sin(bearing * DEGREE) * distance,
  y,
  z - Math.cos(bearing * DEGREE) * distance,
];

export const bearingOf = (from: Point, to: Point) =>
  (Math.atan2(to[0] - from[0], from[2] - to[2]) / DEGREE + 360) % 360;

export const centreOf = ({ x0, y0, x1, y1 }: Rectangle): Place => [(x0 + x1) / 2, (y0 + y1) / 2];

export const cornersOf = ({ x0, y0, x1, y1 }: Rectangle): Place[] => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

export const shrunk = ({ x0, y0, x1, y1 }: Rectangle, by: number): Rectangle => ({
  x0: x0 + by,
  y0: y0 + by,
  x1: x1 - by,
  y1: y1 - by,
});

export const boundsOf = ({ rooms }: IceCoolPlan): Rectangle => ({
  x0: Math.min(...rooms.map((room) => room.x0)),
  y0: Math.min(...rooms.map((room) => room.y0)),
  x1: Math.max(...rooms.map((room) => room.x1)),
  y1: Math.max(...rooms.map((room) => room.y1)),
});
