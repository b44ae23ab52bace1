// Each lock has a column, with a key above it and a key below it.

import { type Box, cellOf, inset, type Space, tableOf } from "../../board/Stage";
import type { Spot } from "../../pieces/Piece";
import { heightOf, widthOf } from "../../pieces/Pyramid";

const TALL_PANEL_HEIGHT = 196;
/** Of the width. A low board still has room for six locks that a finger can hit. */
const PANEL_SHARE = 0.35;
const WIDEST_COLUMN = 170;

export function layoutFor(space: Space, locks = 3, hasPanel = true) {
  const all = tableOf(space);
  const [header, gap] = space.shape === "wide" ? [34, 14] : [24, 4];
  const width = PANEL_SHARE * all.width;
  const side = { ...all, x: all.x + all.width - width, width };
  const [beside, panel] =
    space.shape === "tall"
      ? [
          inset(all, 0, 0, TALL_PANEL_HEIGHT + gap),
          inset(all, all.height - TALL_PANEL_HEIGHT, 0, 0),
        ]
      : [
          { ...all, width: all.width - width - gap },
          space.shape === "wide" ? inset(side, Math.max(side.height - 400, 0) / 2, 0) : side,
        ];
  const vault = hasPanel ? beside : all;
  const rows = inset(vault, header, Math.max((vault.width - locks * WIDEST_COLUMN) / 2, 2));
  const keysHeight = 0.27 * rows.height;
  return {
    vault,
    farName: { ...vault, height: header },
    nearName: inset(vault, vault.height - header, 0, 0),
    far: { ...rows, height: keysHeight },
    locks: inset(rows, keysHeight, 0),
    near: inset(rows, rows.height - keysHeight, 0, 0),
    panel,
    cell: (row: Box, place: number) => cellOf(row, locks, 1, place, 2),
  };
}

export type Layout = ReturnType<typeof layoutFor>;

/** A key's ring fills its cell, and the pyramids stand in the ring. */
export function keySpot(cell: Box): Spot {
  const scale = Math.min(cell.width / 54, cell.height / 56);
  return { x: cell.x + cell.width / 2, y: cell.y + cell.height / 2 + 15 * scale, scale, layer: 10 };
}

/** With room above it for its shackle, and below for its number. */
export function lockSpot(cell: Box): Spot {
  const scale = Math.min(cell.width / (widthOf(2) + 14), cell.height / (heightOf(2) + 36));
  return { x: cell.x + cell.width / 2, y: cell.y + cell.height / 2 + 19 * scale, scale, layer: 10 };
}
