// The school from above on a plain canvas, for a browser without WebGL.

import type { IceCoolPlan } from "../../../wire";
import { FISH_PATH, STAR_PATH } from "../shapes";
import type { Lens } from "./camera";
import { DOOR_COLOUR, disc, drawFloors } from "./floors";
import { FISH_LENGTH_MM, type Fish, type PainterMaker, type Penguin } from "./picture";
import { BASE_RADIUS_MM, boundsOf, DEGREE, type Point } from "./space";

/** A penguin that jumps this high is drawn twice as large. */
const DOUBLING_HEIGHT_MM = 160;
const INK = "#14304f";

type Pen = CanvasRenderingContext2D;

export const makeFlatPainter: PainterMaker = (canvas, plan, colours) => {
  const pen = canvas.getContext("2d") as Pen;
  const floors = drawFloors(plan);
  const { x0, y0, x1, y1 } = boundsOf(plan);
  const colourOf = (seat: number | null) => colours[seat ?? 0] ?? INK;
  return {
    paint({ penguins, fish, active, dots, litRoom }, lens) {
      startAfresh(pen, lens);
      pen.drawImage(floors, x0, y0, x1 - x0, y1 - y0);
      const lit = plan.rooms[litRoom ?? -1];
      pen.fillStyle = "#ffe14d80";
      if (lit) pen.fillRect(lit.x0, lit.y0, lit.x1 - lit.x0, lit.y1 - lit.y0);
      drawWalls(pen, plan);
      for (const [x, , z] of dots) disc(pen, x, z, 2, colourOf(active));
      for (const each of fish) drawFish(pen, each, colourOf(each.seat));
      for (const each of penguins)
        drawPenguin(pen, each, colourOf(each.seat), each.seat === active);
    },
    dispose() {},
  };
};

/** Clears the canvas, and makes its units millimetres. */
function startAfresh(pen: Pen, lens: Lens) {
  const { x, y, scale } = lens.project([0, 0, 0]);
  const [width, height] = [lens.size.width, lens.size.height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (pen.canvas.width !== width || pen.canvas.height !== height) {
    Object.assign(pen.canvas, { width, height });
  }
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(scale, 0, 0, scale, x, y);
}

function drawWalls(pen: Pen, { boxes }: IceCoolPlan) {
  for (const [x0 = 0, y0 = 0, bottom = 0, x1 = 0, y1 = 0] of boxes) {
    pen.fillStyle = bottom > 0 ? DOOR_COLOUR : "#2f6aa3";
    pen.fillRect(x0, y0, x1 - x0, y1 - y0);
  }
}

function moveTo(pen: Pen, [x, , z]: Point, heading: number, size: number) {
  pen.translate(x, z);
  pen.rotate(heading * DEGREE);
  pen.scale(size, size);
}

function drawFish(pen: Pen, { at, heading, size }: Fish, colour: string) {
  const shape = new Path2D(FISH_PATH);
  pen.save();
  moveTo(pen, at, heading + 90, (size * FISH_LENGTH_MM) / 24);
  pen.translate(-12, -12);
  pen.fillStyle = colour;
  pen.strokeStyle = "white";
  pen.lineWidth = 2;
  pen.stroke(shape);
  pen.fill(shape);
  disc(pen, 6, 11, 1.3, "white");
  pen.restore();
}

function drawPenguin(pen: Pen, penguin: Penguin, colour: string, isActive: boolean) {
  const { at, heading, turn, isCatcher } = penguin;
  const twist = (2 * Math.atan2(turn[1], turn[3])) / DEGREE;
  pen.save();
  moveTo(pen, at, heading - twist, 1 + (at[1] - BASE_RADIUS_MM) / DOUBLING_HEIGHT_MM);
  if (isActive) disc(pen, 0, 0, 21, `${colour}55`);
  disc(pen, 0, 0, BASE_RADIUS_MM + 1, INK);
  disc(pen, 0, 0, BASE_RADIUS_MM, colour);
  disc(pen, 0, -5, 8, "white");
  pen.fillStyle = "#ffb01f";
  pen.fill(new Path2D("M-3.5-10 0-18l3.5 8z"));
  for (const side of [-1, 1]) disc(pen, 3.6 * side, -7, 1.6, INK);
  disc(pen, 0, 3, 8, isCatcher ? INK : colour);
  pen.fillStyle = DOOR_COLOUR;
  pen.transform(0.55, 0, 0, 0.55, -6.6, -3.6);
  if (isCatcher) pen.fill(new Path2D(STAR_PATH));
  pen.restore();
}
