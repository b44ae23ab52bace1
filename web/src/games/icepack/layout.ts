import { type Box, cellOf, inset, type Space, tableOf } from "../../board/Stage";

export const COLUMNS = 3;
export const CELLS = 12;
/** Of the width. */
const TRAY_SHARES = { tall: 0.505, low: 0.36, wide: 0.41 };

/** The tray is a column of three parts: the packed dice, the doubles' legend, and the hand. */
export function layoutFor(space: Space, players: number, hasGoals: boolean) {
  const all = tableOf(space);
  const [isTall, isWide] = [space.shape === "tall", space.shape === "wide"];
  const gap = isWide ? 10 : 4;
  const scoreHeight = (isWide ? 62 : 45) + (players - 1) * 17 + (hasGoals ? 17 : 0);
  const trayWidth = TRAY_SHARES[space.shape] * all.width;
  const below = inset(all, scoreHeight + gap, 0, 0);
  const tray = { ...(isTall ? below : all), width: trayWidth };
  const right = { x: tray.x + trayWidth + gap, width: all.width - trayWidth - gap };
  const scores = { ...all, ...(isTall ? {} : right), height: scoreHeight };

  const [header, legend, button] = isWide ? [28, 26, 60] : [22, 24, 53];
  const side = Math.min(
    (trayWidth - 10) / COLUMNS,
    (tray.height - header - legend - button - 14) / 5,
  );
  const spare = tray.height - header - legend - button - 5 * side;
  const pack = {
    x: tray.x + (trayWidth - 3 * side) / 2,
    y: tray.y + header + spare / 4,
    width: 3 * side,
    height: 4 * side,
  };
  const hand = { ...pack, y: pack.y + pack.height + legend + spare / 3, height: side };
  return {
    tray,
    pack,
    hand,
    side,
    sheet: { ...below, ...right },
    button: inset(tray, tray.height - button + 2, 7, 6),
    score: (seat: number) => cellOf(scores, players, 1, seat, gap),
    column: (column: number): Box =>
      cellOf({ ...pack, height: pack.height + legend - 3 }, COLUMNS, 1, column),
    place: (place: number) =>
      place < CELLS ? cellOf(pack, COLUMNS, 4, place) : cellOf(hand, COLUMNS, 1, place - CELLS),
  };
}

export type Layout = ReturnType<typeof layoutFor>;
