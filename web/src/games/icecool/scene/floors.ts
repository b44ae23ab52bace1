// The floor of the whole school as one image, drawn in millimetres.

import { scatter } from "../../../board/World";
import { range } from "../../../ui/words";
import type { IceCoolDoor, IceCoolPlan, IceCoolRoom } from "../../../wire";
import { type Context, disc } from "./drawing";
import { furnish } from "./furniture";
import { boundsOf, shrunk } from "./geometry";

export const DOOR_COLOUR = "#ffc83d";
const LINE_COLOUR = "#ff7a1a";
const LONGEST_SIDE_PX = 2048;
const MAT_DEPTH_MM = 20;

type Pattern = (context: Context, width: number, height: number) => void;

function tile(width: number, height: number, side: number, draw: (x: number, y: number) => void) {
  for (let x = 0; x < width; x += side) for (let y = 0; y < height; y += side) draw(x, y);
}

const planks: Pattern = (context, width, height) => {
  const [length, breadth] = [76, 15.8];
  for (const row of range(Math.ceil(height / breadth))) {
    for (let x = -length * scatter(row + 1); x < width; x += length) {
      context.fillStyle = `hsl(37 74% ${80 + 6 * scatter(x + row)}%)`;
      context.fillRect(x, row * breadth, length - 0.6, breadth - 0.6);
    }
  }
};

const checks: Pattern = (context, width, height) => {
  const side = 23.75;
  context.fillStyle = "#f6fffb";
  tile(width, height, 2 * side, (x, y) => {
    context.fillRect(x, y, side, side);
    context.fillRect(x + side, y + side, side, side);
  });
};

const splashes: Pattern = (context, width, height) =>
  tile(width, height, 50, (left, top) => {
    const seed = left + 7 * top + 3;
    const [x, y] = [left + 10 + 30 * scatter(seed), top + 10 + 30 * scatter(seed + 1)];
    const colour = `hsl(${(seed * 47) % 360} 85% 83%)`;
    disc(context, x, y, 5 + 4 * scatter(seed + 2), colour);
    for (const drop of range(8)) {
      const reach = 5 + 10 * scatter(seed + drop);
      disc(
        context,
        x + reach * Math.cos(drop),
        y + reach * Math.sin(drop),
        5 - reach / 3.6,
        colour,
      );
    }
  });

const blueprint: Pattern = (context, width, height) => {
  context.strokeStyle = "#ffffff70";
  context.lineWidth = 0.6;
  tile(width, height, 15.8, (x, y) => context.strokeRect(x, y, 15.8, 15.8));
  cog(context, 0.44 * width, 0.26 * height, 24);
  cog(context, 0.62 * width, 0.26 * height + 31, 14);
  cog(context, 0.48 * width, 0.74 * height, 20);
};

function cog(context: Context, x: number, y: number, radius: number) {
  const ring = (middle: number, thickness: number, dashes: number[]) => {
    context.lineWidth = thickness;
    context.setLineDash(dashes);
    context.beginPath();
    context.arc(x, y, middle, 0, 2 * Math.PI);
    context.stroke();
  };
  context.strokeStyle = "#d8edff";
  ring(0.85 * radius, 0.35 * radius, [(0.85 * radius * Math.PI) / 9]);
  ring(0.52 * radius, 0.42 * radius, []);
}

const circuits: Pattern = (context, width, height) => {
  const colour = "#f4fbf0";
  context.strokeStyle = colour;
  context.lineWidth = 1.3;
  tile(width, height, 27, (x, y) => {
    const [from, to] = scatter(x + 3 * y + 1) < 0.5 ? [6, 20] : [20, 6];
    context.stroke(new Path2D(`M${x + 4} ${y + from}h5L${x + 19} ${y + to}h4`));
    disc(context, x + 4, y + from, 2, colour);
    disc(context, x + 23, y + to, 2, colour);
  });
};

const FLOORS: { ground: string; ink: string; pattern: Pattern }[] = [
  { ground: "#d3ad76", ink: "#96652a", pattern: planks },
  { ground: "#b4e8d3", ink: "#2b8266", pattern: checks },
  { ground: "#fff3f1", ink: "#bd5c7c", pattern: splashes },
  { ground: "#9fcdf5", ink: "#2f6aa3", pattern: blueprint },
  { ground: "#d5e6d0", ink: "#4d7a55", pattern: circuits },
];

export function drawFloors(plan: IceCoolPlan): HTMLCanvasElement {
  const { x0, y0, x1, y1 } = boundsOf(plan);
  const scale = LONGEST_SIDE_PX / Math.max(x1 - x0, y1 - y0);
  const canvas = document.createElement("canvas");
  canvas.width = (x1 - x0) * scale;
  canvas.height = (y1 - y0) * scale;
  const context = canvas.getContext("2d") as Context;
  context.scale(scale, scale);
  context.translate(-x0, -y0);
  for (const [index, room] of plan.rooms.entries()) drawRoom(context, room, index, plan.line_inset);
  for (const index of plan.rooms.keys()) furnish(context, plan, index);
  for (const door of plan.doors) drawMat(context, door);
  const [x = 0, y = 0, radius = 0] = plan.circle;
  disc(context, x, y, radius, "#e0293f");
  disc(context, x, y, 0.8 * radius, "#fff");
  disc(context, x, y, 0.7 * radius, "#f0596a");
  return canvas;
}

function drawRoom(context: Context, room: IceCoolRoom, index: number, inset: number) {
  const { ground, ink, pattern } = FLOORS[index % FLOORS.length] as (typeof FLOORS)[number];
  const [width, height] = [room.x1 - room.x0, room.y1 - room.y0];
  const inner = shrunk({ x0: 0, y0: 0, x1: width, y1: height }, inset);
  context.save();
  context.translate(room.x0, room.y0);
  context.clip(new Path2D(`M0 0H${width}V${height}H0z`));
  context.fillStyle = ground;
  context.fillRect(0, 0, width, height);
  pattern(context, width, height);
  context.strokeStyle = LINE_COLOUR;
  context.lineWidth = 2.2;
  context.lineJoin = "round";
  context.strokeRect(inset, inset, inner.x1 - inset, inner.y1 - inset);
  context.fillStyle = ink;
  context.font = "900 13px Nunito, sans-serif";
  context.textAlign = "center";
  context.fillText(room.name.toUpperCase(), width / 2, inset + 18, inner.x1 - inset - 8);
  context.restore();
}

/** A doorway that is seen edge on would not show without its mat. */
function drawMat(context: Context, { x, y, width, runs_east }: IceCoolDoor) {
  context.save();
  context.translate(x, y);
  if (!runs_east) context.rotate(Math.PI / 2);
  context.fillStyle = "#3d8fdb";
  context.strokeStyle = "white";
  context.lineWidth = 1.6;
  context.lineCap = "round";
  context.beginPath();
  context.roundRect(-width / 2, -MAT_DEPTH_MM, width, 2 * MAT_DEPTH_MM, 6);
  context.fill();
  context.stroke();
  context.stroke(new Path2D("M-7 10l7 5 7-5M-7-10l7-5 7 5"));
  context.restore();
}
