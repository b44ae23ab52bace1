// Figures are many coloured parts merged into one geometry, so that each is one draw call.

import { BufferAttribute, type BufferGeometry, Color, SphereGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Point } from "../scene/geometry";

export function painted(shape: BufferGeometry, colour: string): BufferGeometry {
  const part = shape.index ? shape.toNonIndexed() : shape;
  const tint = new Color(colour).toArray();
  const values = Float32Array.from(part.getAttribute("position").array, (_, n) => tint[n % 3] ?? 0);
  return part.setAttribute("color", new BufferAttribute(values, 3));
}

/** An ellipsoid with these radii, rolled about the forward axis by so many radians. */
export function ellipsoid(colour: string, radii: Point, centre: Point, roll = 0): BufferGeometry {
  const segments = Math.max(...radii) > 6 ? 24 : 10;
  const shape = new SphereGeometry(1, segments, (2 * segments) / 3);
  return painted(
    shape
      .scale(...radii)
      .rotateZ(roll)
      .translate(...centre),
    colour,
  );
}

export const merged = (parts: BufferGeometry[]) => mergeGeometries(parts);

export const onBothSides = (make: (side: number) => BufferGeometry[]) => [-1, 1].flatMap(make);
