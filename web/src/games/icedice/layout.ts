// Where everything stands. Each area has a column for each colour, in the same order.

import { type Box, cellOf, inset, type Space, tableOf } from "../../board/Stage";
import type { Spot } from "../../pieces/Piece";
import { heightOf, riseIn } from "../../pieces/Pyramid";
import { range } from "../../ui/words";
import type { IceDiceBoard } from "../../wire";

const COLOURS = 5;
const SIZES = 3;
const LARGE = 2;
const LARGEST_FIRST = [2, 1, 0];
const TREE_HEIGHT = riseIn(LARGEST_FIRST, 2) + heightOf(0);
const TREE_WIDTH = 36;
/** Three rows that a finger can hit, and a heading. */
const LEAST_BANK_HEIGHT = 156;
/** A narrower Vault keeps its finished trees in its heading. */
const ROOMY_VAULT_WIDTH = 300;
const TWO_VAULTS_WIDTH = 430;
const SMALL_GROVE = { width: 17, height: 27 };

export interface Layout {
  header: number;
  bank: Box;
  counter: Box;
  dice: Box;
  slots: Box;
  controls: Box;
  vaults: Box[];
}

export interface Placed {
  kind: string;
  place: string;
  colour: number;
  size: number;
  spot: Spot;
  /** It stands exactly behind another of its kind, and is only counted. */
  isSpare: boolean;
  isInVault: boolean;
}

/** Once the game is over, the Vaults are all that matters, and fill the board. */
export function layoutFor(space: Space, players: number, isOver = false): Layout {
  const isWide = space.shape === "wide";
  const [header, gap, controlsHeight] = isWide ? [30, 12, 66] : [22, 5, 54];
  const { vaultsArea, bank, counter } = AREAS[space.shape](tableOf(space), gap, players);
  const columns =
    (space.width >= TWO_VAULTS_WIDTH && space.shape !== "low" && !isOver) || players > 2 ? 2 : 1;
  const ground = isOver ? inset(tableOf(space), 0, 4, 8) : vaultsArea;
  const play = inset(counter, header, 6, controlsHeight);
  const slotsHeight = Math.min(0.47 * play.height, 0.26 * play.width);
  const sides = Math.max((play.width - COLOURS * 1.15 * slotsHeight) / 2, 0);
  return {
    header,
    bank,
    counter,
    dice: inset(play, 0, 0, slotsHeight),
    slots: inset(play, play.height - slotsHeight, Math.min(sides, 0.14 * play.width), 0),
    controls: inset(counter, counter.height - controlsHeight + 3, isWide ? 60 : 8, isWide ? 11 : 7),
    vaults: range(players).map((seat) =>
      cellOf(ground, columns, Math.ceil(players / columns), seat, gap),
    ),
  };
}

const bottomOf = (box: Box, height: number) => inset(box, box.height - height, 0, 0);

const AREAS = {
  tall(all: Box, gap: number) {
    const counter = bottomOf(all, 0.37 * all.height);
    const rest = inset(all, 0, 0, counter.height + gap);
    const bank = bottomOf(rest, LEAST_BANK_HEIGHT);
    return { vaultsArea: inset(rest, 0, 0, bank.height + gap), bank, counter };
  },
  low(all: Box, gap: number) {
    const left = { ...all, width: 0.56 * all.width };
    const bank = bottomOf(left, LEAST_BANK_HEIGHT);
    const counter = { ...all, x: all.x + left.width + gap, width: all.width - left.width - gap };
    return { vaultsArea: inset(left, 0, 0, bank.height + gap), bank, counter };
  },
  wide(all: Box, gap: number, players: number) {
    const below = bottomOf(all, (players > 2 ? 0.52 : 0.64) * all.height);
    const bank = { ...below, width: 0.39 * all.width };
    const counter = { ...below, x: all.x + bank.width + gap, width: all.width - bank.width - gap };
    return { vaultsArea: inset(all, 0, 0, below.height + gap), bank, counter };
  },
};

export const slotOf = (layout: Layout, colour: number) => cellOf(layout.slots, COLOURS, 1, colour);

export const bankCell = (layout: Layout, colour: number, size: number) =>
  cellOf(
    inset(layout.bank, layout.header - 3, 5, 4),
    COLOURS,
    SIZES,
    (LARGE - size) * COLOURS + colour,
  );

/** A Vault has a column for each colour's unfinished tree, and a grove for the finished ones. */
export function vaultParts(layout: Layout, seat: number, trees: number) {
  const vault = layout.vaults[seat] as Box;
  const ground = inset(vault, layout.header - 3, 5, 4);
  const isRoomy = vault.width >= ROOMY_VAULT_WIDTH;
  const width = trees * (isRoomy ? ground.width / (COLOURS + trees + 0.2) : SMALL_GROVE.width);
  const right = { x: ground.x + ground.width - width, width };
  const columns = isRoomy ? { ...ground, width: (width / trees) * COLOURS } : ground;
  const grove = isRoomy
    ? { ...inset(vault, 6), ...right }
    : { ...right, y: vault.y + 1, height: SMALL_GROVE.height };
  return {
    grove,
    column: (colour: number) => cellOf(columns, COLOURS, 1, colour),
    plinth: (tree: number) => cellOf(grove, trees, 1, tree),
  };
}

/** The colour of each finished tree. */
export const treesOf = (vault: number[][]) =>
  vault.flatMap((counts, colour) => range(Math.min(...counts)).map(() => colour));

export const partsOfVault = (board: IceDiceBoard, layout: Layout, seat: number) =>
  vaultParts(layout, seat, Math.max(board.trees_to_win, board.trees[seat] ?? 0));

function standingIn(box: Box, artWidth: number, artHeight: number): Spot {
  const foot = Math.min(0.11 * box.height, 12);
  const scale = Math.min(box.width / artWidth, (box.height - foot) / artHeight);
  return { x: box.x + box.width / 2, y: box.y + box.height - foot, scale, layer: 10 };
}

/** The place of each size in a tree that fills a box. Every tree of a Vault has one scale. */
export function treeIn(box: Box): { size: number; spot: Spot }[] {
  const ground = standingIn(box, TREE_WIDTH, TREE_HEIGHT);
  return LARGEST_FIRST.map((size, level) => {
    const y = ground.y - riseIn(LARGEST_FIRST, level) * ground.scale;
    return { size, spot: { ...ground, y, layer: ground.layer + level } };
  });
}

/** Of a colour in a Vault, how many of each size are in no finished tree. */
export const looseOf = (counts: number[]) => counts.map((count) => count - Math.min(...counts));

export function piecesOn(board: IceDiceBoard, layout: Layout): Placed[] {
  const pieces: Placed[] = [];
  function add(area: string, colour: number, size: number, count: number, spot: Spot) {
    for (const copy of range(count)) {
      const [place, isInVault] = [`${area} ${copy}`, area !== "bank" && area !== "counter"];
      pieces.push({
        kind: `${colour} ${size}`,
        place,
        colour,
        size,
        spot,
        isSpare: copy > 0,
        isInVault,
      });
    }
  }
  for (const colour of range(COLOURS)) {
    for (const size of LARGEST_FIRST) {
      const spot = standingIn(bankCell(layout, colour, size), 46, heightOf(LARGE) + 3);
      add("bank", colour, size, board.bank[colour]?.[size] ?? 0, spot);
    }
    const size = board.counter[colour] ?? null;
    if (size !== null) add("counter", colour, size, 1, standingIn(slotOf(layout, colour), 38, 46));
  }
  for (const [seat, vault] of board.vaults.entries()) {
    const { column, plinth } = partsOfVault(board, layout, seat);
    for (const [colour, counts] of vault.entries()) {
      for (const { size, spot } of treeIn(column(colour)))
        add(`vault ${seat}`, colour, size, looseOf(counts)[size] ?? 0, spot);
    }
    for (const [tree, colour] of treesOf(vault).entries()) {
      for (const { size, spot } of treeIn(plinth(tree)))
        add(`grove ${seat} ${tree}`, colour, size, 1, spot);
    }
  }
  return pieces;
}
