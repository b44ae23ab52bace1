// Where everything stands. Each area has a column for each colour, in the same order.

import { type Box, cellOf, inset, type Space, tableOf } from "../../board/Stage";
import type { Spot } from "../../pieces/Piece";
import { heightOf, riseIn, widthOf } from "../../pieces/Pyramid";
import { range } from "../../ui/words";
import type { IceDiceBoard, IceDiceClaim } from "../../wire";

const COLOURS = 5;
const SIDE_LABEL = 72;
const SIDE_MARGIN = 2.5;
const LEAST_BANK_HEIGHT = 160; // three rows that a finger can hit
const SIZE_MENU = { width: 140, height: 88 };
const LARGE = 2;
const LARGEST_FIRST = [2, 1, 0];
const TREE_HEIGHT = riseIn(LARGEST_FIRST, 2) + heightOf(0);

export interface Layout {
  header: number;
  /** Low Vaults have their label at the side, so that trees get the whole height. */
  sideLabels: boolean;
  bank: Box;
  counter: Box;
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
}

export function layoutFor(space: Space, players: number): Layout {
  const { shape } = space;
  const [header, gap] = shape === "wide" ? [30, 10] : [22, 4];
  const { vaultsArea, bank, counter } = AREAS[shape](tableOf(space), gap, players);
  const columns = shape === "wide" ? 2 : 1;
  const rows = Math.ceil(players / columns);
  const controlsHeight = { tall: 60, low: 108, wide: 92 }[shape];
  return {
    header,
    sideLabels: shape === "tall" && players > 2,
    bank,
    counter,
    slots: inset(counter, header, SIDE_MARGIN, controlsHeight),
    controls: inset(counter, counter.height - controlsHeight, shape === "wide" ? 16 : 9, 4),
    vaults: range(players).map((seat) => cellOf(vaultsArea, columns, rows, seat, gap)),
  };
}

const bottomOf = (box: Box, height: number) => inset(box, box.height - height, 0, 0);

const AREAS = {
  tall(all: Box, gap: number) {
    const counter = bottomOf(all, 0.255 * all.height);
    const rest = inset(all, 0, 0, counter.height + gap);
    const bank = bottomOf(rest, Math.max(LEAST_BANK_HEIGHT, 0.29 * all.height));
    return { vaultsArea: inset(rest, 0, 0, bank.height + gap), bank, counter };
  },
  low(all: Box, gap: number) {
    const right = cellOf(all, 2, 1, 1, gap);
    const bank = { ...right, height: Math.max(LEAST_BANK_HEIGHT, 0.45 * all.height) };
    return {
      vaultsArea: cellOf(all, 2, 1, 0, gap),
      bank,
      counter: inset(right, bank.height + gap, 0, 0),
    };
  },
  wide(all: Box, gap: number, players: number) {
    const below = bottomOf(all, (players > 2 ? 0.45 : 0.53) * all.height);
    const vaultsArea = inset(all, 0, 0, below.height + gap);
    return { vaultsArea, bank: cellOf(below, 2, 1, 0, gap), counter: cellOf(below, 2, 1, 1, gap) };
  },
};

export const slotOf = (layout: Layout, colour: number) => cellOf(layout.slots, COLOURS, 1, colour);

export const bankCell = (layout: Layout, colour: number, size: number) =>
  cellOf(
    inset(layout.bank, layout.header - 2, SIDE_MARGIN, 4),
    COLOURS,
    3,
    (LARGE - size) * COLOURS + colour,
  );

export function vaultCell(layout: Layout, seat: number, colour: number): Box {
  const vault = layout.vaults[seat] as Box;
  const beside = { ...vault, x: vault.x + SIDE_LABEL, width: vault.width - SIDE_LABEL };
  const ground = layout.sideLabels
    ? inset(beside, 1, 4)
    : inset(vault, layout.header - 1, SIDE_MARGIN, 3);
  return cellOf(ground, COLOURS, 1, colour);
}

/** The claims that share a claim's place: two sizes may, in a column of a Vault. */
export const claimsInCellOf = (claim: IceDiceClaim, claims: IceDiceClaim[]) =>
  claim.victim === null
    ? [claim]
    : claims.filter(({ victim, colour }) => victim === claim.victim && colour === claim.colour);

/** Under a column of a Vault, or over one that is at the foot of the board. */
export function sizeMenu(space: Space, column: Box): Box {
  const { width, height } = SIZE_MENU;
  const x = Math.min(Math.max(column.x + (column.width - width) / 2, 2), space.width - width - 2);
  const under = column.y + column.height + 2;
  return { x, y: under + height < space.height ? under : column.y - height - 2, width, height };
}

const fitting = (box: Box, artWidth: number, artHeight: number) =>
  Math.min(box.width / artWidth, (box.height - 7) / artHeight);

/** The spot of one in a row that fills a box, overlapping as much as it must. */
function inRow(box: Box, index: number, count: number, size: number, scale: number): Spot {
  const width = widthOf(size) * scale;
  const step = Math.min(width + 2, (box.width - 5 - width) / Math.max(count - 1, 1));
  const x = box.x + box.width / 2 + (index - (count - 1) / 2) * step;
  return { x, y: box.y + box.height - 5, scale, layer: 10 + 4 * (count - index) };
}

export function piecesOn(board: IceDiceBoard, layout: Layout): Placed[] {
  const pieces: Placed[] = [];
  const add = (area: string, colour: number, size: number, copy: number, spot: Spot) =>
    pieces.push({ kind: `${colour} ${size}`, place: `${area} ${copy}`, colour, size, spot });

  for (const colour of range(COLOURS)) {
    for (const size of LARGEST_FIRST) {
      const count = board.bank[colour]?.[size] ?? 0;
      const cell = bankCell(layout, colour, size);
      const scale = fitting(cell, 30 + 10 * board.vaults.length, heightOf(LARGE));
      for (const n of range(count))
        add("bank", colour, size, n, inRow(cell, n, count, size, scale));
    }
    const size = board.counter[colour] ?? null;
    const slot = inset(slotOf(layout, colour), 0, 0, 3);
    if (size !== null)
      add("counter", colour, size, 0, inRow(slot, 0, 1, size, fitting(slot, 40, 46)));
  }
  for (const { seat, colour, size, copy, spot, owned } of treePlaces(board, layout)) {
    if (!owned) continue;
    const isLast = copy + 1 === board.vaults[seat]?.[colour]?.[size];
    const wanted = board.claims.find(
      (claim) => isLast && claim.victim === seat && claim.colour === colour && claim.size === size,
    );
    const neighbours = wanted ? claimsInCellOf(wanted, board.claims) : [];
    const column = vaultCell(layout, seat, colour);
    const target = wanted && cellOf(column, neighbours.length, 1, neighbours.indexOf(wanted));
    add(`vault ${seat}`, colour, size, copy, target ? inFront(target, size, spot) : spot);
  }
  return pieces;
}

const inFront = (target: Box, size: number, { scale }: Spot): Spot => ({
  ...inRow(target, 0, 1, size, Math.min(scale, fitting(target, 38, 46))),
  layer: 100,
});

/** Every place in every tree that has been begun, so that the gaps can be shown too. */
export function* treePlaces(board: IceDiceBoard, layout: Layout) {
  for (const [seat, vault] of board.vaults.entries()) {
    for (const [colour, counts] of vault.entries()) {
      const cell = vaultCell(layout, seat, colour);
      const trees = Math.max(1, ...counts);
      const scale = fitting(cell, 20 + 16 * trees, TREE_HEIGHT - 2);
      for (const copy of range(trees)) {
        const ground = inRow(cell, copy, trees, LARGE, scale);
        for (const [level, size] of LARGEST_FIRST.entries()) {
          const y = ground.y - riseIn(LARGEST_FIRST, level) * scale;
          const spot = { ...ground, y, layer: ground.layer + level };
          yield { seat, colour, size, copy, spot, owned: copy < (counts[size] ?? 0) };
        }
      }
    }
  }
}
