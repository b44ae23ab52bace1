import { expect, test } from "vitest";
import type { SeatView } from "../wire";
import { gamesOf, standingsOf, winsOf } from "./tally";

const player = (name: string, wins: number, shared_wins = 0) =>
  ({ name, bot: null, wins, shared_wins }) as SeatView;

test("the tally ranks those on the bench with those in the seats", () => {
  const ranked = standingsOf({
    seats: [player("Ada", 1), player("Bo", 1, 1)],
    bench: [player("Cy", 2)],
  });
  expect(ranked.map(({ name }) => name)).toEqual(["Cy", "Bo", "Ada"]);
});

test("the tally says where its games went", () => {
  expect(winsOf(player("Bo", 1, 2))).toBe("1 win, 2 shared");
  expect(gamesOf({ games: 4, draws: 1 })).toBe("4 games, with 1 draw");
});
