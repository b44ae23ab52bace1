// Where the tiles are, where each snowman stands on one, and the way that it walks.

import { type Spot, transformTo } from "../../pieces/Piece";
import { type Box, cellOf, inset, type Space, tableOf } from "../../shell/Stage";
import type { SnowmanFigure } from "../../wire";
import { FIGURE } from "./Figure";

export const SIDE = 4;

export const squareName = (square: number) =>
  `${"abcd"[square % SIDE]}${Math.floor(square / SIDE) + 1}`;

export function layoutFor(space: Space, players: number) {
  const all = tableOf(space);
  if (space.shape !== "tall") {
    const [gap, card] =
      space.shape === "wide" ? [10, Math.min(130, 380 / players - 10)] : [4, players > 3 ? 58 : 66];
    const side = { ...all, x: all.x + all.height + gap, width: all.width - all.height - gap };
    const cardsHeight = players * (card + gap) - gap;
    return {
      comet: { ...all, width: all.height },
      cards: (seat: number) => cellOf({ ...side, height: cardsHeight }, 1, players, seat, gap),
      actions: inset(side, cardsHeight + gap + 2, 0, 0),
    };
  }
  const rows = Math.ceil(players / 2);
  const cardsHeight = Math.min(all.height - all.width - 60, rows * 66);
  const top = all.y + (all.height - cardsHeight - all.width - 60) / 2;
  const comet = { ...all, y: top + cardsHeight + 5, height: all.width };
  return {
    comet,
    cards: (seat: number) => cellOf({ ...all, y: top, height: cardsHeight }, 2, rows, seat, 4),
    actions: { ...all, y: comet.y + comet.height + 6, height: 48 },
  };
}

/** From here on, places are counted from the comet's own corner. */
export const tileBox = (size: number, square: number): Box =>
  cellOf({ x: 0, y: 0, width: size, height: size }, SIDE, SIDE, square);

/** The part of a tile for one of the crowd on it. */
export function roomOf(size: number, snowman: SnowmanFigure, snowmen: SnowmanFigure[]): Box {
  const crowd = snowmen.filter(({ square }) => square === snowman.square);
  const columns = crowd.length <= 3 ? crowd.length : Math.ceil(Math.sqrt(crowd.length));
  const ground = inset(tileBox(size, snowman.square), size * 0.03, size * 0.014, size * 0.018);
  const room = cellOf(ground, columns, Math.ceil(crowd.length / columns), crowd.indexOf(snowman));
  return crowd.length > 1 ? room : inset(room, 0, room.width * 0.2);
}

export function spotIn(room: Box): Spot {
  const scale = Math.min((1.08 * room.width) / FIGURE.width, room.height / (FIGURE.height + 12));
  const y = room.y + Math.min(room.height - 3, (room.height + FIGURE.height * scale) / 2 + 3);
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
