// Flat shapes on a canvas.

export type Context = CanvasRenderingContext2D;

export function disc(context: Context, x: number, y: number, radius: number, colour: string) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Round its middle. */
export function block(
  context: Context,
  x: number,
  y: number,
  width: number,
  height: number,
  colour: string,
  corner = 1.5,
) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, corner);
  context.fill();
}
