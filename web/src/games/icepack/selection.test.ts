import { expect, test } from "vitest";
import type { IcePackBoard } from "../../wire";
import { handOf, type Picked } from "./selection";

const dice = [12, 13, 14].map((place, id) => ({ id, place, value: id + 1, owner: null }));
const drop = (place: number, column: number, change: number | null = null) => ({
  ...{ places: [place], column, change },
  move: `${place} to ${column}${change ? ` as ${change}` : ""}`,
});
const FREE = { drops: [drop(12, 0), drop(13, 2), drop(13, 2, 4)] };
const DOUBLES = { drops: [drop(14, 1)], forced_column: 1 };
const MARKING = { marks: [{ move: "row", pattern: 0, cells: [0, 1, 2] }] };

function player(fields: Partial<IcePackBoard>, advised?: string) {
  const board = { dice, drops: [], marks: [], forced_column: null, ...fields } as IcePackBoard;
  const played: string[] = [];
  let picked: Picked = {};
  const hand = () =>
    handOf({ board, advised, play: (move) => played.push(move) }, picked, (next) => {
      picked = next;
    });
  function type(...keys: string[]) {
    for (const key of keys) hand().press(key, () => true);
    return played;
  }
  return { hand, type };
}

test("a turn is two keys, and a change two more", () => {
  expect(player(FREE).type(..."23")).toEqual(["13 to 2"]);
  expect(player(FREE).type(..."c423")).toEqual(["13 to 2 as 4"]);
});

test("Escape lets go of the die and the change", () => {
  expect(player(FREE).type(..."c41", "Escape", ..."23")).toEqual(["13 to 2"]);
});

test("with doubles any two digits drop the third die, and so does Space", () => {
  expect(player(DOUBLES).type("1")).toEqual([]);
  expect(player(DOUBLES).type(..."13")).toEqual(["14 to 1"]);
  expect(player(DOUBLES).type(" ")).toEqual(["14 to 1"]);
});

test("Space does nothing while there is a choice of drops", () => {
  expect(player(FREE).type(" ")).toEqual([]);
});

test("a pattern's digit marks it, and Space or a pattern that is not there skips", () => {
  expect(player(MARKING).type("1", " ", "2")).toEqual(["row", "skip", "skip"]);
});

test("a column that is not on offer is tried, so that the server says why not", () => {
  expect(player(FREE).type(..."13")).toEqual(["drop 1 in 3"]);
});

test("the pointer leads from the die to the change, its value and the column", () => {
  const { hand, type } = player(FREE, "13 to 2 as 4");
  const taps = [..."2c43"].map((key) => {
    const { tap } = hand();
    type(key);
    return tap;
  });
  expect(taps).toEqual(["die", "change", "value", "column"]);
});
