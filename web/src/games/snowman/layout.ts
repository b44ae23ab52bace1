// Where the tiles are, where each snowman stands on one, and the way that it walks.

import { type Box, cellOf, inset, type Space, tableOf } from "../../board/Stage";
import { type Spot, transformTo } from "../../pieces/Piece";
import type { SnowmanFigure } from "../../wire";
import { FIGURE_SIZE } from "./Figure";

export const SIDE = 4;

export const squareName = (square: number) =>
  `${"abcd"[square % SIDE]}${Math.floor(square / SIDE) + 1}`;

const LEAST_CARD_HEIGHT = 41;
const ACTIONS_HEIGHT = 48;

export const layoutFor = (space: Space, players: number) =>
  space.shape === "tall"
    ? stacked(tableOf(space), players)
    : sideBySide(tableOf(space), players, space.shape === "wide");

/** The players above the comet, and the actions under it. */
function stacked(all: Box, players: number) {
  const rows = Math.ceil(players / 2);
  const room = all.height - ACTIONS_HEIGHT - 12;
  const side = Math.min(all.width, room - rows * LEAST_CARD_HEIGHT);
  const cardsHeight = Math.min(room - side, rows * 66);
  const column = inset(all, (room - cardsHeight - side) / 2, (all.width - side) / 2);
  const comet = { ...column, y: column.y + cardsHeight + 5, height: side };
  return {
    comet,
    cards: (seat: number) => cellOf({ ...column, height: cardsHeight }, 2, rows, seat, 4),
    actions: { ...column, y: comet.y + side + 6, height: ACTIONS_HEIGHT },
  };
}

function sideBySide(all: Box, players: number, isWide: boolean) {
  const [gap, leastWidth] = isWide ? [10, 248] : [4, 100];
  const card = isWide ? Math.min(130, 380 / players - gap) : players > 3 ? 58 : 66;
  const side = Math.min(all.height, all.width - gap - leastWidth);
  const row = inset(all, (all.height - side) / 2, 0);
  const column = { ...row, x: row.x + side + gap, width: row.width - side - gap };
  const cardsHeight = players * (card + gap) - gap;
  return {
    comet: { ...row, width: side },
    cards: (seat: number) => cellOf({ ...column, height: cardsHeight }, 1, players, seat, gap),
    actions: inset(column, cardsHeight + gap + 2, 0, 0),
  };
}

/** From here on, places are counted from the comet's own corner. */
export const tileBox = (size: number, square: number): Box =>
  cellOf({ x: 0, y: 0, width: size, height: size }, SIDE, SIDE, square);

/** The part of a tile for one of the crowd on it. */
export function boxOf(size: number, snowman: SnowmanFigure, snowmen: SnowmanFigure[]): Box {
  const crowd = snowmen.filter(({ square }) => square === snowman.square);
  const columns = crowd.length <= 3 ? crowd.length : Math.ceil(Math.sqrt(crowd.length));
  const ground = inset(tileBox(size, snowman.square), size * 0.03, size * 0.014, size * 0.018);
  const room = cellOf(ground, columns, Math.ceil(crowd.length / columns), crowd.indexOf(snowman));
  return crowd.length > 1 ? room : inset(room, 0, room.width * 0.2);
}

export function spotIn(room: Box): Spot {
  const scale = Math.min(
    (1.08 * room.width) / FIGURE_SIZE.width,
    room.height / (FIGURE_SIZE.height + 12),
  );
  const y = room.y + Math.min(room.height - 3, (room.height + FIGURE_SIZE.height * scale) / 2 + 3);
  return { x: room.x + room.width / 2, y, scale, layer: Math.round(y) };
}

/** Keyframes for a walk. A step over an edge goes out of sight, and comes in at the other side. */
export function walkFrames(size: number, square: number, walk: number[], from: Spot, to: Spot) {
  const [east = 0, south = 0] = walk;
  const steps = Math.max(Math.abs(east), Math.abs(south));
  const tile = size / SIDE;
  const [dx, dy] = [(tile * east) / steps, (tile * south) / steps];
  const box = tileBox(size, square);
  let { x, y } = spotIn(inset(box, size * 0.03, box.width * 0.2, size * 0.018));
  const frame = (offset: number, x: number, y: number) => ({
    offset: offset / steps,
    transform: transformTo({ x, y, scale: to.scale }),
  });
  const frames = [{ offset: 0, transform: transformTo(from) }];
  for (let step = 0; step < steps; step++) {
    const [nextX, nextY] = [(x + dx + size) % size, (y + dy + size) % size];
    if (Math.hypot(nextX - x, nextY - y) > 2 * tile) {
      frames.push(frame(step + 0.5, x + dx, y + dy), frame(step + 0.5, nextX - dx, nextY - dy));
    }
    [x, y] = [nextX, nextY];
    frames.push(
      step + 1 < steps ? frame(step + 1, x, y) : { offset: 1, transform: transformTo(to) },
    );
  }
  return { frames, steps };
}
