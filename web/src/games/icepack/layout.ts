import { type Box, cellOf, inset, type Space, tableOf } from "../../board/Stage";

export const COLUMNS = 3;
export const CELLS = 12;
const ROWS = CELLS / COLUMNS;
const TRAY_RIM = 7;
/** In dice: the hand, the doubles' legend under it, and the packed rows. */
const LEGEND = 0.46;
const TRAY_HEIGHT = 1 + LEGEND + ROWS;
const LEAST_ASIDE_WIDTH = 98;
const TALL_SHEET_HEIGHT = 112;

/** The tray is as large as it can be. Beside it are the turn and the changes. */
export function layoutFor(space: Space, players: number, hasGoals: boolean) {
  const all = tableOf(space);
  const [isTall, isWide] = [space.shape === "tall", space.shape === "wide"];
  const gap = isWide ? 12 : 4;
  const scoreHeight = (isWide ? 60 : isTall ? 43 : 50) + (hasGoals ? (players > 1 ? 26 : 14) : 0);
  const room = isTall ? inset(all, scoreHeight + gap, 0, TALL_SHEET_HEIGHT + gap) : all;
  const widest = isTall ? room.width - LEAST_ASIDE_WIDTH - gap : 0.38 * room.width;
  const side = Math.min(
    (widest - 2 * TRAY_RIM) / COLUMNS,
    (room.height - 2 * TRAY_RIM) / TRAY_HEIGHT,
  );
  const [width, height] = [COLUMNS * side + 2 * TRAY_RIM, TRAY_HEIGHT * side + 2 * TRAY_RIM];
  const asideWidth = isWide ? 124 : LEAST_ASIDE_WIDTH;
  const spare = isTall ? (room.width - width - gap - asideWidth) / 2 : 0;
  const tray = { x: room.x + spare, y: room.y + (room.height - height) / 2, width, height };
  const beside = { ...tray, x: tray.x + width + gap, width: asideWidth };
  const rightX = isWide ? beside.x + asideWidth + gap : beside.x;
  const right = { ...all, x: rightX, width: all.x + all.width - rightX };
  const isLow = !isTall && !isWide;
  const scores = { ...(isTall ? all : right), height: scoreHeight };
  const hand = { ...inset(tray, TRAY_RIM), height: side };
  const pack = { ...hand, y: hand.y + (1 + LEGEND) * side, height: ROWS * side };
  return {
    tray,
    pack,
    hand,
    side,
    aside: isLow ? inset(right, right.height - 48, 0, 0) : beside,
    sheet: isTall
      ? inset(all, all.height - TALL_SHEET_HEIGHT, 0, 0)
      : inset(right, scoreHeight + gap, 0, isLow ? 48 + gap : 0),
    score: (seat: number) => cellOf(scores, players, 1, seat, gap),
    column: (column: number): Box =>
      cellOf(inset(pack, -LEGEND * side + 3, 0, 0), COLUMNS, 1, column),
    place: (place: number) =>
      place < CELLS ? cellOf(pack, COLUMNS, ROWS, place) : cellOf(hand, COLUMNS, 1, place - CELLS),
  };
}

export type Layout = ReturnType<typeof layoutFor>;
