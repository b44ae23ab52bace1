import { expect, test } from "vitest";
import { withIdentities } from "./stableIds";

const red = (place: string) => ({ kind: "red", place });

test("a piece that stays keeps its id, and one that arrives takes that of one that left", () => {
  const before = withIdentities([], [red("bank 0"), red("bank 1")]);
  expect(withIdentities(before, [red("counter"), red("bank 0")])).toEqual([
    { ...red("bank 0"), id: 0 },
    { ...red("counter"), id: 1 },
  ]);
});

test("a piece never takes the id of another kind", () => {
  const [blue] = withIdentities([{ ...red("bank"), id: 0 }], [{ kind: "blue", place: "bank" }]);
  expect(blue?.id).toBe(1);
});
