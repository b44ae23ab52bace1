import { type Box, inset, type Space, tableOf } from "../../board/Stage";
import type { Spot } from "../../pieces/Piece";
import { heightOf, widthOf } from "../../pieces/Pyramid";

const CAPTION = 17; // the room under a pyramid for its words

const TALL_PANEL_HEIGHT = 208;
/** Of the width. A low board still has room for six locks that a finger can hit. */
const PANEL_SHARE = 0.35;

export function layoutFor(space: Space) {
  const all = tableOf(space);
  const [header, gap] = space.shape === "wide" ? [30, 10] : [22, 4];
  const width = PANEL_SHARE * all.width;
  const [rows, panel] =
    space.shape === "tall"
      ? [
          inset(all, 0, 0, TALL_PANEL_HEIGHT + gap),
          inset(all, all.height - TALL_PANEL_HEIGHT, 0, 0),
        ]
      : [
          { ...all, width: all.width - width - gap },
          { ...all, x: all.x + all.width - width, width },
        ];
  const keysHeight = 0.3 * rows.height;
  return {
    header,
    far: { ...rows, height: keysHeight },
    locks: inset(rows, keysHeight + gap, 0),
    near: inset(rows, rows.height - keysHeight, 0, 0),
    panel,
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
