import type { GameArt } from "../../board/game";
import { counted } from "../../ui/words";
import type { IceDiceBoard, IceDiceCue } from "../../wire";
import { Board } from "./Board";
import { looseOf, treesOf } from "./layout";
import { pictures, Tree } from "./pictures";
import { soundOf } from "./sounds";
import { World } from "./World";

/** Of a tree, so that trees always count for more than any loose pyramids. */
const WORTH_OF_A_PART = 1 / 100;

const looseIn = (vault: number[][] = []) => vault.flatMap(looseOf);

function looseWords(vault?: number[][]): string {
  const count = looseIn(vault).reduce((sum, each) => sum + each, 0);
  return count ? counted(count, "loose pyramid") : "No loose pyramids";
}

export const art: GameArt<IceDiceBoard, IceDiceCue> = {
  Board,
  World,
  pictures,
  soundOf,
  instrument: "triangle",
  isFilm: ({ faces }, tempo) => faces !== undefined && tempo > 0,
  progress: ({ trees, vaults }, seat) =>
    (trees[seat] ?? 0) + WORTH_OF_A_PART * looseIn(vaults[seat]).filter(Boolean).length,
  standing: (board, seat) => counted(board.trees[seat] ?? 0, "tree"),
  breakdown: ({ vaults }, seat) => (
    <>
      {treesOf(vaults[seat] ?? []).map((colour, tree) => (
        <svg key={tree} viewBox="-16 -68 32 72" aria-hidden="true">
          <Tree colour={colour} />
        </svg>
      ))}
      <span>{looseWords(vaults[seat])}</span>
    </>
  ),
};
