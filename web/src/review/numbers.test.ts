import { expect, test } from "vitest";
import { amount, change, costText, placesOf, snapped } from "./numbers";

test("the graph has the steps between stops too", () => {
  expect(placesOf([3, 4, 6])).toEqual([
    { steps: 3, place: 0 },
    { steps: 4, place: 1 },
    { steps: 5, place: 1.5 },
    { steps: 6, place: 2 },
  ]);
});

test("chances are whole percents, and points have one decimal", () => {
  expect([amount(0.57, false), change(-0.07, false)]).toEqual(["57%", "−7%"]);
  expect([costText(0.29, false), costText(1.2, true)]).toEqual(["29%", "1.2 points"]);
});

test("a press near a fault lands on it, and any other where it was made", () => {
  expect([12, 16, 30].map((place) => snapped(place, [10, 19], 4))).toEqual([10, 19, 30]);
});
