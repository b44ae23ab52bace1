import { expect, test } from "vitest";
import type { IceDiceBoard } from "../../wire";
import { claimsInCellOf, layoutFor, piecesOn, sizeMenu } from "./layout";

const SPACE = { shape: "tall", width: 360, height: 500 } as const;
const onlyRed = (...counts: number[]) => [counts, [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]];
const claim = (size: number, victim: number | null) => ({
  move: `${size}`,
  colour: 0,
  size,
  victim,
});

test("each pyramid is drawn once, and one that can be stolen stands in front", () => {
  const board = {
    bank: onlyRed(0, 2, 1),
    vaults: [onlyRed(0, 0, 0), onlyRed(2, 0, 0)],
    counter: [2, null, null, null, null],
    claims: [claim(0, 1)],
  } as IceDiceBoard;
  const pieces = piecesOn(board, layoutFor(SPACE, 2));
  expect(new Set(pieces.map(({ kind, place }) => `${kind} ${place}`)).size).toBe(6);
  const [front] = pieces.sort((a, b) => b.spot.layer - a.spot.layer);
  expect(front?.place).toBe("vault 1 1");
});

test("two sizes share a cell in a Vault, and never in the Bank", () => {
  const claims = [claim(0, 1), claim(1, 1), claim(0, null), claim(1, null)];
  expect(claims.map((each) => claimsInCellOf(each, claims).length)).toEqual([2, 2, 1, 1]);
});

test("the menu of sizes stays on the board beside a column in a corner", () => {
  const menu = sizeMenu(SPACE, { x: 320, y: 440, width: 38, height: 56 });
  expect(menu.x + menu.width).toBeLessThanOrEqual(SPACE.width);
  expect(menu.y + menu.height).toBeLessThanOrEqual(440);
});
