import { expect, test } from "vitest";
import type { IceDiceBoard } from "../../wire";
import { layoutFor, piecesOn } from "./layout";

const SPACE = { shape: "tall", width: 360, height: 500 } as const;
const onlyRed = (...counts: number[]) => [counts, [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]];

function piecesOfVault(...counts: number[]) {
  const board = {
    bank: onlyRed(0, 0, 0),
    vaults: [onlyRed(0, 0, 0), onlyRed(...counts)],
    counter: [null, null, null, null, null],
    trees: [0, Math.min(...counts)],
    trees_to_win: 3,
  } as IceDiceBoard;
  return piecesOn(board, layoutFor(SPACE, 2));
}

test("a second pyramid of a kind is counted, and shrinks nothing", () => {
  const [one, two] = [piecesOfVault(0, 1, 0), piecesOfVault(0, 2, 0)];
  expect(two.map(({ spot }) => spot)).toEqual([one[0]?.spot, one[0]?.spot]);
  expect(two.map(({ isSpare }) => isSpare)).toEqual([false, true]);
});

test("only a whole tree stands in the grove", () => {
  const areas = (...counts: number[]) =>
    piecesOfVault(...counts).map(({ place }) => place.split(" ")[0]);
  expect(areas(0, 1, 1)).toEqual(["vault", "vault"]);
  expect(areas(1, 2, 1)).toEqual(["vault", "grove", "grove", "grove"]);
});
