import { expect, test } from "vitest";
import { boxOf, spotIn, squareName, tileBox, walkFrames } from "./layout";

const SIZE = 400;
const spotOn = (square: number) => spotIn(tileBox(SIZE, square));

test("squares are named in reading order", () => {
  expect([0, 3, 4, 15].map(squareName)).toEqual(["a1", "d1", "a2", "d4"]);
});

test.each([1, 2, 3, 4, 9])("%i snowmen on a tile each have a part of it", (count) => {
  const snowmen = Array.from({ length: count }, (_, id) => ({ id, seat: 0, square: 5, height: 3 }));
  const boxes = snowmen.map((snowman) => boxOf(SIZE, snowman, snowmen));
  expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(count);
  for (const { x, y, width, height } of boxes) {
    expect(Math.min(x, y)).toBeGreaterThan(100);
    expect(Math.max(x + width, y + height)).toBeLessThan(200);
  }
});

test("a walk jumps to the far side only where it crosses an edge", () => {
  const offsets = (square: number, goal: number) =>
    walkFrames(SIZE, square, [2, 0], spotOn(square), spotOn(goal)).frames.map(
      ({ offset }) => offset,
    );
  expect(offsets(0, 2)).toEqual([0, 0.5, 1]);
  expect(offsets(2, 0)).toEqual([0, 0.5, 0.75, 0.75, 1]);
});
