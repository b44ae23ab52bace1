import { expect, test } from "vitest";
import type { Box, Space } from "../board/Stage";
import { range } from "../ui/words";
import * as blackice from "./blackice/layout";
import * as icedice from "./icedice/layout";
import * as icepack from "./icepack/layout";
import * as snowman from "./snowman/layout";

const SPACES: Space[] = [
  { shape: "tall", width: 360, height: 500 },
  { shape: "tall", width: 360, height: 650 },
  { shape: "low", width: 460, height: 356 },
  { shape: "low", width: 598, height: 356 },
  { shape: "wide", width: 780, height: 520 },
  { shape: "wide", width: 1014, height: 520 },
];
const ROUNDING = 0.01;

/** For each game, the numbers of players, and the areas of its board. */
const AREAS: Record<string, [number[], (space: Space, players: number) => Box[]]> = {
  blackice: [
    [2],
    (space) => {
      const { farName, far, locks, near, nearName, panel } = blackice.layoutFor(space);
      return [farName, far, locks, near, nearName, panel];
    },
  ],
  icedice: [
    [2, 3, 4],
    (space, players) => {
      const { bank, counter, vaults } = icedice.layoutFor(space, players);
      return [bank, counter, ...vaults];
    },
  ],
  icepack: [
    [1, 2],
    (space, players) => {
      const { pack, hand, aside, sheet, score } = icepack.layoutFor(space, players, true);
      return [pack, hand, aside, sheet, ...range(players).map(score)];
    },
  ],
  snowman: [
    [2, 3, 4],
    (space, players) => {
      const { comet, actions, cards } = snowman.layoutFor(space, players);
      return [comet, actions, ...range(players).map(cards)];
    },
  ],
};

const overlap = (a: Box, b: Box) =>
  Math.min(
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x),
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y),
  );

const CASES = Object.entries(AREAS).flatMap(([game, [counts, areasOf]]) =>
  counts.flatMap((players) => SPACES.map((space) => ({ game, players, space, areasOf }))),
);

test.each(CASES)("$game's areas for $players fit $space apart", ({ players, space, areasOf }) => {
  const areas = areasOf(space, players);
  for (const [index, area] of areas.entries()) {
    expect(Math.min(area.x, area.y, area.width, area.height)).toBeGreaterThan(0);
    expect(area.x + area.width).toBeLessThanOrEqual(space.width);
    expect(area.y + area.height).toBeLessThanOrEqual(space.height);
    for (const other of areas.slice(0, index)) expect(overlap(area, other)).toBeLessThan(ROUNDING);
  }
});
