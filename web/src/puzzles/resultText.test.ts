import { expect, test } from "vitest";
import { resultText } from "./resultText";

test("a result has the totals, a bar of the best that can be scored, and a streak from two days", () => {
  const figures = { day: "2027-01-02", score: 57, most: 81, bots_score: 75, streak: 2 };
  expect(resultText("Daily Ice Pack", figures).split("\n")).toEqual([
    "icetable: Daily Ice Pack, 2027-01-02",
    "🟦🟦🟦🟦🟦🟦🟦⬜⬜⬜",
    "57 points · the hard bot 75 · 2 days in a row",
  ]);
  expect(resultText("", { ...figures, streak: 1 })).not.toContain("in a row");
});
