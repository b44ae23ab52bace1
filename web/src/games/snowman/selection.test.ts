import { expect, test } from "vitest";
import type { SnowmanBoard } from "../../wire";
import { selectionOf } from "./selection";

const walk = (snowman: number, square: number) => ({
  move: `${snowman} to ${square}`,
  kind: "move",
  snowman,
  square,
  price: 1,
});
const BOARD = {
  snowmen: [0, 1, 2].map((id) => ({ id, seat: id === 2 ? 1 : 0, square: id })),
  offers: [walk(0, 1), walk(0, 4), walk(1, 2)],
} as SnowmanBoard;
const after = (id: number, earlier: number | null) => selectionOf(BOARD, { id, earlier }, () => {});
const moves = (offers: { move: string }[]) => offers.map(({ move }) => move);

test("the tile of one's own snowman is never a destination, and the walk there is a button", () => {
  expect(moves(after(0, null).destinations)).toEqual(["0 to 4"]);
  expect(moves(after(1, 0).actions)).toEqual(["0 to 1"]);
  expect(moves(after(1, null).actions)).toEqual([]);
});

test("an opponent's snowman is watched, and never chosen", () => {
  const { watched, chosen } = after(2, null);
  expect([watched?.id, chosen]).toEqual([2, undefined]);
});
