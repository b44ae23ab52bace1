// Where everything stands. Each area has a column for each colour, in the same order.

import type { Spot } from "../../pieces/Piece";
import { heightOf, riseIn, widthOf } from "../../pieces/Pyramid";
import { type Box, cellOf, inset, type Space } from "../../shell/Stage";
import { range } from "../../shell/words";
import type { IceDiceBoard, IceDiceClaim } from "../../wire";

const COLOURS = 5;
const SIDE_LABEL = 72;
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

export function layoutFor({ wide, width, height }: Space, players: number): Layout {
  const [header, gap] = wide ? [30, 10] : [22, 4];
  const all = inset({ x: 0, y: 0, width, height }, 3, 4);
  const spare = wide ? 0 : height - 526;
  const counterHeight = wide ? (players > 2 ? 230 : 290) : 134 + 0.25 * spare;
  const counter = wide
    ? { ...all, x: 395, y: height - 3 - counterHeight, width: 381, height: counterHeight }
    : { ...all, y: height - 3 - counterHeight, height: counterHeight };
  const bankHeight = 154 + 0.2 * spare;
  const bank = wide
    ? { ...counter, x: all.x }
    : { ...all, y: counter.y - gap - bankHeight, height: bankHeight };
  const shelf = { ...all, height: bank.y - gap - all.y };
  const columns = wide ? 2 : 1;
  const rows = Math.ceil(players / columns);
  const controlsHeight = wide ? 92 : 62;
  return {
    header,
    sideLabels: !wide && players > 2,
    bank,
    counter,
    slots: inset(counter, header, 6, controlsHeight),
    controls: inset(counter, counterHeight - controlsHeight, wide ? 16 : 9, 4),
    vaults: range(players).map((seat) => cellOf(shelf, columns, rows, seat, gap)),
  };
}

export const slotOf = (layout: Layout, colour: number) => cellOf(layout.slots, COLOURS, 1, colour);

const bankCell = (layout: Layout, colour: number, size: number) =>
  cellOf(
    inset(layout.bank, layout.header - 2, 6, 4),
    COLOURS,
    3,
    (LARGE - size) * COLOURS + colour,
  );

export function vaultCell(layout: Layout, seat: number, colour: number): Box {
  const vault = layout.vaults[seat] as Box;
  const beside = { ...vault, x: vault.x + SIDE_LABEL, width: vault.width - SIDE_LABEL };
  const ground = layout.sideLabels ? inset(beside, 1, 4) : inset(vault, layout.header - 1, 6, 3);
  return cellOf(ground, COLOURS, 1, colour);
}

/** The place to press for a claim. Two that share a Vault's column stand side by side. */
export function targetOf(layout: Layout, claim: IceDiceClaim, claims: IceDiceClaim[]): Box {
  const { victim, colour, size } = claim;
  if (victim === null) return inset(bankCell(layout, colour, size), 0, 1);
  const rivals = claims.filter((other) => other.victim === victim && other.colour === colour);
  return cellOf(vaultCell(layout, victim, colour), rivals.length, 1, rivals.indexOf(claim));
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
    const target = wanted && targetOf(layout, wanted, board.claims);
    add(`vault ${seat}`, colour, size, copy, target ? steppedForward(target, size, spot) : spot);
  }
  return pieces;
}

const steppedForward = (target: Box, size: number, { scale }: Spot): Spot => ({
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
