import { expect, test } from "vitest";
import { Camera, OVERHEAD } from "../scene/camera";
import { spreadOut } from "./overlay";

const CAMERA = new Camera([0, 1000, 0], OVERHEAD, { width: 350, height: 300 });

test("nine buttons that want one place all show, and none covers another", () => {
  const places = spreadOut(CAMERA, Array(9).fill({ x: 340, y: 290 }));
  for (const [n, { x, y }] of places.entries()) {
    expect([x + 22 <= 350, y + 22 <= 300]).toEqual([true, true]);
    for (const other of places.slice(0, n))
      expect(Math.max(Math.abs(other.x - x), Math.abs(other.y - y))).toBeGreaterThanOrEqual(44);
  }
});

test("a button stands aside for a penguin, and otherwise stays where it wants to be", () => {
  const wanted = { x: 150, y: 150 };
  const [aside = wanted] = spreadOut(CAMERA, [wanted], [wanted]);
  expect(Math.hypot(aside.x - 150, aside.y - 150)).toBeGreaterThanOrEqual(44);
  expect(spreadOut(CAMERA, [wanted])).toEqual([wanted]);
});
