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
const WIDEST_COLUMN = 290;
/** Of the comet's side: the ice round the tiles, over which a snowman walks out and in again. */
const RIM = 0.032;

export const layoutFor = (space: Space, players: number) =>
  space.shape === "tall"
    ? stacked(tableOf(space), players)
    : sideBySide(tableOf(space), players, space.shape === "wide");

/** The players above the comet, and the actions under it. */
function stacked(all: Box, players: number) {
  const rows = Math.ceil(players / 2);
  const room = all.height - ACTIONS_HEIGHT - 12;
  const side = Math.min(all.width, room - rows * LEAST_CARD_HEIGHT);
  const cardsHeight = Math.min(room - side, rows * 72);
  const column = inset(all, (room - cardsHeight - side) / 2, (all.width - side) / 2);
  const comet = { ...column, y: column.y + cardsHeight + 5, height: side };
  return {
    comet,
    cards: (seat: number) => cellOf({ ...column, height: cardsHeight }, 2, rows, seat, 4),
    actions: { ...column, y: comet.y + side + 6, height: ACTIONS_HEIGHT },
  };
}

function sideBySide(all: Box, players: number, isWide: boolean) {
  const [gap, leastWidth] = isWide ? [26, 248] : [4, 100];
  const card = isWide ? Math.min(104, 380 / players - 10) : players > 3 ? 58 : 66;
  const side = Math.min(all.height, all.width - gap - leastWidth);
  const spare = isWide ? Math.max(all.width - side - gap - WIDEST_COLUMN, 0) : 0;
  const row = inset(all, (all.height - side) / 2, spare / 2);
  const column = { ...row, x: row.x + side + gap, width: row.width - side - gap };
  const between = Math.min(gap, 10);
  const cardsHeight = players * (card + between) - between;
  return {
    comet: { ...row, width: side },
    cards: (seat: number) => cellOf({ ...column, height: cardsHeight }, 1, players, seat, between),
    actions: inset(column, cardsHeight + between + 2, 0, 0),
  };
}

export const tilesOf = (comet: Box) => inset(comet, RIM * comet.width);

/** From here on, places are counted from the corner of the tiles. */
export const tileBox = (size: number, square: number): Box =>
  cellOf({ x: 0, y: 0, width: size, height: size }, SIDE, SIDE, square);

/** For each size of crowd: the figures' scale, and where each stands, as shares of the tile. */
const CROWDS: [number, [number, number][]][] = [
  [1, [[0.5, 0.88]]],
  [
    0.86,
    [
      [0.3, 0.8],
      [0.7, 0.93],
    ],
  ],
  [
    0.72,
    [
      [0.52, 0.62],
      [0.24, 0.93],
      [0.76, 0.93],
    ],
  ],
  [
    0.62,
    [
      [0.38, 0.54],
      [0.78, 0.54],
      [0.22, 0.95],
      [0.62, 0.95],
    ],
  ],
];
const FIGURE_SHARE = 0.76;

function placeIn(count: number, index: number): [number, [number, number]] {
  const [scale, places] = CROWDS[count - 1] ?? [];
  if (scale && places?.[index]) return [scale, places[index]];
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const [column, row] = [index % columns, Math.floor(index / columns)];
  return [1.55 / columns, [(column + 0.5) / columns, (0.95 * (row + 1)) / rows]];
}

function spotOn(size: number, square: number, count: number, index: number): Spot {
  const tile = tileBox(size, square);
  const [share, [east, south]] = placeIn(count, index);
  const y = tile.y + south * tile.height;
  const scale = (share * FIGURE_SHARE * tile.height) / FIGURE_SIZE.height;
  return { x: tile.x + east * tile.width, y, scale, layer: Math.round(y) };
}

export function spotOf(size: number, snowman: SnowmanFigure, snowmen: SnowmanFigure[]): Spot {
  const crowd = snowmen.filter(({ square }) => square === snowman.square);
  return spotOn(size, snowman.square, crowd.length, crowd.indexOf(snowman));
}

/** Round a figure of full height. */
export function boxAround({ x, y, scale }: Spot): Box {
  const [width, height] = [FIGURE_SIZE.width * scale, FIGURE_SIZE.height * scale];
  return { x: x - width / 2, y: y - height - 1, width, height: height + 5 };
}

export interface Point {
  x: number;
  y: number;
}

/** A walk from the middle of a tile, as straight stretches. It is cut wherever it crosses an edge. */
export function stretchesOf(
  size: number,
  square: number,
  [east = 0, south = 0]: number[],
): [Point, Point][] {
  const steps = Math.max(Math.abs(east), Math.abs(south));
  const tile = size / SIDE;
  const [dx, dy] = [(tile * east) / steps, (tile * south) / steps];
  let at = { x: tileBox(size, square).x + tile / 2, y: tileBox(size, square).y + tile / 2 };
  let from = at;
  const stretches: [Point, Point][] = [];
  for (let step = 0; step < steps; step++) {
    const next = { x: (at.x + dx + size) % size, y: (at.y + dy + size) % size };
    if (Math.hypot(next.x - at.x, next.y - at.y) > 2 * tile) {
      stretches.push([from, { x: at.x + 0.6 * dx, y: at.y + 0.6 * dy }]);
      from = { x: next.x - 0.6 * dx, y: next.y - 0.6 * dy };
    }
    at = next;
  }
  return [...stretches, [from, at]];
}

/** Keyframes for a walk. A step over an edge goes out of sight, and comes in at the other side. */
export function walkFrames(size: number, square: number, walk: number[], from: Spot, to: Spot) {
  const [east = 0, south = 0] = walk;
  const steps = Math.max(Math.abs(east), Math.abs(south));
  const tile = size / SIDE;
  const [dx, dy] = [(tile * east) / steps, (tile * south) / steps];
  let { x, y } = spotOn(size, square, 1, 0);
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
