import { expect, test } from "vitest";
import type { Spot } from "../../pieces/Piece";
import { spotOf, squareName, stretchesOf, walkFrames } from "./layout";

const SIZE = 400;
const crowdOn = (square: number, count: number) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    seat: 0,
    square,
    height: 3,
    free: 0,
    priced: 0,
  }));
const spotsOn = (square: number, count: number) =>
  crowdOn(square, count).map((snowman, _, crowd) => spotOf(SIZE, snowman, crowd));
const spotOn = (square: number) => spotsOn(square, 1)[0] as Spot;

test("squares are named in reading order", () => {
  expect([0, 3, 4, 15].map(squareName)).toEqual(["a1", "d1", "a2", "d4"]);
});

test.each([1, 2, 3, 4, 9])("%i snowmen on a tile each stand on it", (count) => {
  const boxes = spotsOn(5, count);
  expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(count);
  for (const { x, y } of boxes) {
    expect(Math.min(x, y)).toBeGreaterThan(100);
    expect(Math.max(x, y)).toBeLessThan(200);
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

test("a trail that wraps leads out of the tiles in the walk's own direction, and in again", () => {
  const xs = (square: number, walk: number[]) =>
    stretchesOf(SIZE, square, walk).map((ends) => ends.map(({ x }) => x));
  expect(xs(0, [2, 0])).toEqual([[50, 250]]);
  expect(xs(2, [2, 0])).toEqual([
    [250, 410],
    [-10, 50],
  ]);
});
