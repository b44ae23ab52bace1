import { expect, test } from "vitest";
import type { BlackIceOffer } from "../../wire";
import { nextTap } from "./advice";
import { completed, withPlace } from "./choice";
import { writeAttempt } from "./moves";

const offer = (move: string, fields: Partial<BlackIceOffer>): BlackIceOffer => ({
  ...{ move, action: "peek", die: 0, locks: [], keys: [], colour: null },
  ...fields,
});
const SWAP = offer("swap", { action: "swap", die: 2, locks: [0, 2] });
const SET = offer("set", { action: "set", die: 2, keys: [1], colour: "red" });
const OFFERS = [offer("own die", { locks: [1] }), offer("wild", { die: 2, locks: [1] }), SWAP, SET];

test("the first die on offer pays, unless the player picked another", () => {
  const peek = withPlace({ action: "peek" }, "locks", 1);
  expect(completed(OFFERS, peek)).toBe("own die");
  expect(completed(OFFERS, { ...peek, die: 2 })).toBe("wild");
});

test("a swap needs two places, in either order, and a second tap lets go of the first", () => {
  const half = withPlace({ action: "swap" }, "locks", 2);
  expect(completed(OFFERS, half)).toBeNull();
  expect(completed(OFFERS, withPlace(half, "locks", 0))).toBe("swap");
  expect(withPlace(half, "locks", 2).places).toBeUndefined();
});

test("setting a key waits for its colour", () => {
  const key = withPlace({ action: "set" }, "keys", 1);
  expect(completed(OFFERS, key)).toBeNull();
  expect(completed(OFFERS, { ...key, colour: "red" })).toBe("set");
});

test("the pointer leads from the die to the action, the key and the colour", () => {
  let choice = {};
  for (const tap of [
    { die: 2 },
    { action: "set" },
    { row: "keys", places: [1] },
    { colour: "red" },
  ]) {
    expect(nextTap(SET, choice)).toEqual(tap);
    choice = { ...choice, ...tap };
  }
});

test("the pointer first undoes a wrong half of a swap", () => {
  const wrong = withPlace({ die: 2, action: "swap" }, "locks", 1);
  expect(nextTap(SWAP, wrong)).toEqual({ row: "locks", places: [1] });
});

test("a swap that is not on offer is written with the lower place first", () => {
  expect(writeAttempt({ action: "swap", row: "keys", places: [2, 0] }, [])).toBe("swap keys 1 3");
});
