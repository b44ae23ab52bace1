import { expect, test } from "vitest";
import type { ShownThing } from "../../wire";
import { afterTap, standIns } from "./choice";

const touching = (...moves: string[]) => ({ moves }) as ShownThing;

test("a thing with one move plays it, and one with several waits for the next tap", () => {
  const [from, to, other] = [touching("a-b", "a-c"), touching("a-b", "d-b"), touching("e", "f")];
  expect(afterTap([], touching("roll"))).toEqual({ move: "roll" });
  expect(afterTap([], from)).toEqual({ picked: [from] });
  expect(afterTap([from], to)).toEqual({ move: "a-b" });
  expect(afterTap([from], from)).toEqual({ picked: [] });
  expect(afterTap([from], other)).toEqual({ picked: [other] });
});

test("a column of squares with one move has one stop for the keyboard", () => {
  const [high, low, beside] = [touching("drop 1"), touching("drop 1"), touching("drop 2")];
  const stops = standIns([high, beside, low]);
  expect([stops.has(high), stops.has(low), stops.has(beside)]).toEqual([false, true, true]);
});
