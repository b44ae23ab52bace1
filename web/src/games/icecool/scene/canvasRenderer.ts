// The school from above on a plain canvas, for a browser without WebGL.

import type { IceCoolPlan } from "../../../wire";
import { FISH_PATH, STAR_PATH } from "../shapes";
import type { Camera } from "./camera";
import { disc } from "./drawing";
import { DOOR_COLOUR, drawFloors } from "./floors";
import { BASE_RADIUS_MM, boundsOf, DEGREE, type Point } from "./geometry";
import { FISH_LENGTH_MM, type Fish, type Penguin, type RendererFactory } from "./snapshot";

/** A penguin that jumps this high is drawn twice as large. */
const DOUBLING_HEIGHT_MM = 160;
const INK = "#14304f";

type Context = CanvasRenderingContext2D;

export const createCanvasRenderer: RendererFactory = (canvas, plan, colours) => {
  const context = canvas.getContext("2d") as Context;
  const floors = drawFloors(plan);
  const { x0, y0, x1, y1 } = boundsOf(plan);
  const colourOf = (seat: number | null) => colours[seat ?? 0] ?? INK;
  return {
    render({ penguins, fish, active, dots, dotsOf, litRoom }, camera) {
      resetContext(context, camera);
      context.drawImage(floors, x0, y0, x1 - x0, y1 - y0);
      const lit = plan.rooms[litRoom ?? -1];
      context.fillStyle = "#ffe14d80";
      if (lit) context.fillRect(lit.x0, lit.y0, lit.x1 - lit.x0, lit.y1 - lit.y0);
      drawWalls(context, plan);
      for (const [x, , z] of dots) disc(context, x, z, 2, colourOf(dotsOf));
      for (const each of fish) drawFish(context, each, colourOf(each.seat));
      for (const each of penguins)
        drawPenguin(context, each, colourOf(each.seat), each.seat === active);
    },
    dispose() {},
  };
};

/** Clears the canvas, and makes its units millimetres. */
function resetContext(context: Context, camera: Camera) {
  const { x, y, scale } = camera.project([0, 0, 0]);
  const [width, height] = [camera.size.width, camera.size.height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (context.canvas.width !== width || context.canvas.height !== height) {
    Object.assign(context.canvas, { width, height });
  }
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.transform(scale, 0, 0, scale, x, y);
}

function drawWalls(context: Context, { boxes }: IceCoolPlan) {
  for (const [x0 = 0, y0 = 0, bottom = 0, x1 = 0, y1 = 0] of boxes) {
    context.fillStyle = bottom > 0 ? DOOR_COLOUR : "#2f6aa3";
    context.fillRect(x0, y0, x1 - x0, y1 - y0);
  }
}

function moveTo(context: Context, [x, , z]: Point, heading: number, size: number) {
  context.translate(x, z);
  context.rotate(heading * DEGREE);
  context.scale(size, size);
}

function drawFish(context: Context, { at, heading, size }: Fish, colour: string) {
  const shape = new Path2D(FISH_PATH);
  context.save();
  moveTo(context, at, heading + 90, (size * FISH_LENGTH_MM) / 24);
  context.translate(-12, -12);
  context.fillStyle = colour;
  context.strokeStyle = "white";
  context.lineWidth = 2;
  context.stroke(shape);
  context.fill(shape);
  disc(context, 6, 11, 1.3, "white");
  context.restore();
}

function drawPenguin(context: Context, penguin: Penguin, colour: string, isActive: boolean) {
  const { at, heading, turn, isCatcher } = penguin;
  const twist = (2 * Math.atan2(turn[1], turn[3])) / DEGREE;
  context.save();
  moveTo(context, at, heading - twist, 1 + (at[1] - BASE_RADIUS_MM) / DOUBLING_HEIGHT_MM);
  if (isActive) disc(context, 0, 0, 21, `${colour}55`);
  disc(context, 0, 0, BASE_RADIUS_MM + 1, INK);
  disc(context, 0, 0, BASE_RADIUS_MM, colour);
  disc(context, 0, -5, 8, "white");
  context.fillStyle = "#ffb01f";
  context.fill(new Path2D("M-3.5-10 0-18l3.5 8z"));
  for (const side of [-1, 1]) disc(context, 3.6 * side, -7, 1.6, INK);
  disc(context, 0, 3, 8, isCatcher ? INK : colour);
  context.fillStyle = DOOR_COLOUR;
  context.transform(0.55, 0, 0, 0.55, -6.6, -3.6);
  if (isCatcher) context.fill(new Path2D(STAR_PATH));
  context.restore();
}
