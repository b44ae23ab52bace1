import type { Spot } from "../../pieces/Piece";
import { heightOf, widthOf } from "../../pieces/Pyramid";
import { type Box, inset, type Space } from "../../shell/Stage";

const CAPTION = 17; // the room under a pyramid for its words

export function layoutFor({ wide, width, height }: Space) {
  const all = inset({ x: 0, y: 0, width, height }, 3, 4);
  const gap = wide ? 10 : 4;
  const rows = wide ? { ...all, width: 500 } : { ...all, height: all.height - 212 };
  const keysHeight = 0.29 * rows.height;
  return {
    header: wide ? 30 : 22,
    far: { ...rows, height: keysHeight },
    locks: inset(rows, keysHeight + gap, 0),
    near: inset(rows, rows.height - keysHeight, 0, 0),
    console: wide ? { ...all, x: 514, width: 262 } : inset(all, rows.height + gap, 0, 0),
  };
}

export function spotIn(cell: Box, size: number, headroom = 1): Spot {
  const scale = Math.min(
    cell.width / (widthOf(size) + 8),
    (cell.height - CAPTION - 4) / (heightOf(size) + 2) / headroom,
  );
  return {
    x: cell.x + cell.width / 2,
    y: cell.y + cell.height - CAPTION - 2 * scale,
    scale,
    layer: 10,
  };
}
