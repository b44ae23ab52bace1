// What stands along each room's walls. It is printed on the floor, and so stops no penguin.

import { range } from "../../../ui/words";
import type { IceCoolPlan, IceCoolRoom } from "../../../wire";
import { block, type Context, disc } from "./drawing";

/** It is drawn round its middle, with the wall above it. */
type Piece = (context: Context, index: number) => void;

const [WIDTH_MM, DEPTH_MM] = [42, 24];
const SPACING_MM = 50;
const WALL_MM = 3;
const BRIGHT = ["#e5484d", "#2f8fe0", "#f5b91e", "#33b06a", "#b06be0"];
const bright = (index: number) => BRIGHT[index % BRIGHT.length] ?? "";

function top(context: Context, colour: string, edge: string) {
  block(context, 1.2, 2, WIDTH_MM, DEPTH_MM, "#10233f33", 3);
  block(context, 0, 0, WIDTH_MM, DEPTH_MM, edge, 3);
  block(context, 0, -0.8, WIDTH_MM - 2, DEPTH_MM - 3.4, colour, 2);
}

const desk: Piece = (context, index) => {
  top(context, "#c98445", "#8d5526");
  block(context, -6, 0, 19, 13, bright(index));
  for (const x of [-10.2, -1.8]) block(context, x, 0, 7.6, 11, "#fffdf4", 0.5);
  block(context, 8, 0, 1.6, 13, "#ffd23d", 0.5);
  disc(context, 14.5, -4, 3.4, "#e0293f");
};

const bookshelf: Piece = (context, index) => {
  top(context, "#6d4220", "#8d5526");
  for (const book of range(9))
    block(context, 4.2 * book - 16.8, -1, 3.4, 13 + ((book * 5) % 6), bright(book + index), 0.5);
};

const stove: Piece = (context) => {
  top(context, "#e4ebf1", "#93a4b5");
  for (const x of [-10, 10]) disc(context, x, -1, 7.5, "#2c3746");
  disc(context, -10, -1, 4.5, "#ff6a3d");
  disc(context, 10, -1, 6, "#aebccb");
  disc(context, 10, -1, 1.6, "#2c3746");
};

const sink: Piece = (context) => {
  top(context, "#f4f8fb", "#93a4b5");
  block(context, -5, 0, 24, 15, "#6fc3ee", 4);
  block(context, -5, -6, 2.4, 9, "#73859a");
  disc(context, 14, -1, 5, "#ffd9a0");
};

const lunch: Piece = (context, index) => {
  top(context, "#ff8f85", "#c4544c");
  for (const x of [-10, 10]) {
    disc(context, x, -1, 8, "white");
    block(context, x - 1, -1, 8, 4.6, bright(index + x + 11), 2.3);
    context.fill(new Path2D(`M${x + 2}-1l3.5-3v6z`));
  }
};

const easel: Piece = (context, index) => {
  top(context, "#dff3ff", "#b9814a");
  disc(context, 10, -5, 3.6, "#ffc83d");
  context.fillStyle = bright(index);
  context.fill(new Path2D("M-19 9-8-6 0 3 6-1 19 9z"));
};

const paints: Piece = (context, index) => {
  top(context, "#f0d9b5", "#b9814a");
  for (const pot of range(6)) {
    const [x, y] = [12 * (pot % 3) - 12, 10 * Math.floor(pot / 3) - 6];
    disc(context, x, y, 4.4, "white");
    disc(context, x, y, 3.3, bright(pot + index));
  }
};

const workbench: Piece = (context) => {
  top(context, "#e0b071", "#96652a");
  block(context, -10, 1, 2.4, 16, "#8d4a1e");
  block(context, -10, -6, 11, 5, "#56657a");
  context.fill(new Path2D("M0-5h14v9L0-1z"));
  block(context, 16, -1, 5, 10, "#e0293f");
};

const toolbox: Piece = (context) => {
  top(context, "#e5484d", "#9c2630");
  block(context, 0, -1, 16, 4, "#2c3746", 2);
  for (const x of [-14, 14]) block(context, x, -1, 3, 19, "#f4f8fb", 0.5);
};

const computer: Piece = (context, index) => {
  top(context, "#f4f8fb", "#93a4b5");
  block(context, -2, -4, 24, 13, "#1e2a3d");
  block(context, -2, -4, 21, 10, index % 2 ? "#53e0c0" : "#63b8ff", 0.5);
  block(context, -2, 6, 20, 4, "#aebccb");
  disc(context, 14, 5, 2.2, "#56657a");
};

/** For each room in turn. */
const SETS: Piece[][] = [
  [desk, desk, bookshelf],
  [stove, lunch, sink, lunch],
  [easel, paints],
  [workbench, toolbox],
  [computer],
];

/** Between the walls and the orange line, and clear of the doors. */
export function furnish(context: Context, plan: IceCoolPlan, index: number) {
  const { x0, y0, x1, y1 } = plan.rooms[index] as IceCoolRoom;
  const set = SETS[index % SETS.length] as Piece[];
  const scale = Math.min((plan.line_inset - 2 * WALL_MM) / DEPTH_MM, 1);
  const out = WALL_MM + 1 + (scale * DEPTH_MM) / 2;
  const places = [0, 1, 2, 3].flatMap((side) => {
    const length = (side % 2 ? y1 - y0 : x1 - x0) - 2 * DEPTH_MM;
    const count = Math.max(Math.floor(length / SPACING_MM), 0);
    return range(count).map((n) => {
      const along = SPACING_MM * (n - (count - 1) / 2);
      const [x, y] =
        side % 2
          ? [side === 1 ? x1 - out : x0 + out, (y0 + y1) / 2 + along]
          : [(x0 + x1) / 2 + along, side ? y1 - out : y0 + out];
      return { x, y, side };
    });
  });
  const isClear = ({ x, y }: { x: number; y: number }) =>
    plan.doors.every(
      (door) => Math.hypot(door.x - x, door.y - y) > (door.width + WIDTH_MM) / 2 + WALL_MM,
    );
  for (const [n, { x, y, side }] of scale > 0 ? places.filter(isClear).entries() : []) {
    context.save();
    context.translate(x, y);
    context.rotate((side * Math.PI) / 2);
    context.scale(scale, scale);
    set[n % set.length]?.(context, n);
    context.restore();
  }
}
