// Where everything stands. Each area has a column for each colour, in the same order.

import type { Spot } from "../../pieces/Piece";
import { heightOf, riseIn, widthOf } from "../../pieces/Pyramid";
import { type Box, cellOf, inset, type Space } from "../../shell/Stage";
import { range } from "../../shell/words";
import type { IceDiceBoard, IceDiceClaim } from "../../wire";

const COLOURS = 5;
const LARGE = 2;
const LARGEST_FIRST = [2, 1, 0];
const TREE_HEIGHT = riseIn(LARGEST_FIRST, 2) + heightOf(0);

export interface Layout {
  header: number;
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
  const counterHeight = wide ? 250 : 140 + 0.25 * spare;
  const counter = wide
    ? { ...all, x: 395, y: height - 3 - counterHeight, width: 381, height: counterHeight }
    : { ...all, y: height - 3 - counterHeight, height: counterHeight };
  const bankHeight = 156 + 0.2 * spare;
  const bank = wide
    ? { ...counter, x: all.x }
    : { ...all, y: counter.y - gap - bankHeight, height: bankHeight };
  const shelf = { ...all, height: bank.y - gap - all.y };
  const columns = wide ? 2 : 1;
  const rows = Math.ceil(players / columns);
  const controlsHeight = wide ? 92 : 62;
  return {
    header,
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

export const vaultCell = (layout: Layout, seat: number, colour: number) =>
  cellOf(inset(layout.vaults[seat] as Box, layout.header - 4, 6, 3), COLOURS, 1, colour);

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
      const scale = Math.min(fitting(cell, 44, heightOf(LARGE)), 1.05);
      for (const n of range(count))
        add("bank", colour, size, n, inRow(cell, n, count, size, scale));
    }
    const size = board.counter[colour] ?? null;
    const slot = inset(slotOf(layout, colour), 0, 0, 3);
    if (size !== null)
      add("counter", colour, size, 0, inRow(slot, 0, 1, size, fitting(slot, 40, 46)));
    for (const seat of range(board.vaults.length)) {
      for (const [size, copy, spot] of inVault(board, layout, seat, colour)) {
        add(`vault ${seat}`, colour, size, copy, spot);
      }
    }
  }
  return pieces;
}

/** The first of each size make the first stack, and so on. What can be stolen steps forward. */
function* inVault(board: IceDiceBoard, layout: Layout, seat: number, colour: number) {
  const counts = board.vaults[seat]?.[colour] ?? [];
  const cell = vaultCell(layout, seat, colour);
  const stacks = Math.max(...counts);
  const scale = fitting(cell, stacks > 1 ? 58 : 44, TREE_HEIGHT - 4);
  for (const copy of range(stacks)) {
    const stack = LARGEST_FIRST.filter((size) => (counts[size] ?? 0) > copy);
    const ground = inRow(cell, copy, stacks, LARGE, scale);
    for (const [level, size] of stack.entries()) {
      const wanted = board.claims.find(
        (claim) => claim.victim === seat && claim.colour === colour && claim.size === size,
      );
      let spot = {
        ...ground,
        y: ground.y - riseIn(stack, level) * scale,
        layer: ground.layer + level,
      };
      if (wanted && copy + 1 === counts[size]) {
        const target = targetOf(layout, wanted, board.claims);
        spot = {
          ...inRow(target, 0, 1, size, Math.min(scale * 1.3, fitting(target, 36, 46))),
          layer: 100,
        };
      }
      yield [size, copy, spot] as const;
    }
  }
}
