// Putting things over the scene.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { range } from "../../../ui/words";
import type { Camera, Pixel } from "../scene/camera";
import { clamp, type Point } from "../scene/geometry";

const HALF_A_BUTTON_PX = 24;
/** Along the top of the view. */
const TOOLS_PX = 50;

export const onPixel = ({ x, y }: Pixel) => ({ left: `${x}px`, top: `${y}px` });

/** The nearest pixel on which a whole button shows. */
const inSight = ({ size }: Camera, { x, y }: Pixel): Pixel => ({
  x: clamp(x, HALF_A_BUTTON_PX, size.width - HALF_A_BUTTON_PX),
  y: clamp(y, TOOLS_PX + HALF_A_BUTTON_PX, size.height - HALF_A_BUTTON_PX),
});

const APART_PX = 2 * HALF_A_BUTTON_PX + 2;
const SEARCH_STEP_PX = 10;
const SEARCH_RINGS = 24;
const SEARCH_BEARINGS = 16;

/** For each wanted pixel, the nearest on which a button shows and covers nothing. */
export function spreadOut(
  camera: Camera,
  wanted: Pixel[],
  taken: (Pixel & { reach?: number })[] = [],
): Pixel[] {
  const placed: Pixel[] = [];
  const isFree = (at: Pixel) =>
    placed.every(({ x, y }) => Math.max(Math.abs(x - at.x), Math.abs(y - at.y)) >= APART_PX) &&
    taken.every(({ x, y, reach = APART_PX }) => Math.hypot(x - at.x, y - at.y) >= reach);
  for (const { x, y } of wanted) {
    const near = range(SEARCH_RINGS * SEARCH_BEARINGS).map((n) => {
      const [radius, angle] = [
        SEARCH_STEP_PX * Math.floor(n / SEARCH_BEARINGS),
        (2 * Math.PI * n) / SEARCH_BEARINGS,
      ];
      return inSight(camera, { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) });
    });
    placed.push(near.find(isFree) ?? inSight(camera, { x, y }));
  }
  return placed;
}

/** From a button that had to stand aside, to the place that it is about. */
export function Leader({ from, to }: { from: Pixel; to: Pixel }) {
  return (
    <>
      <line class="to-line" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
      <circle class="to-line" cx={to.x} cy={to.y} r="4" />
    </>
  );
}

export const outlineOf = (camera: Camera, points: Point[]) =>
  points
    .map((point) => camera.project(point))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** Where the view lies on the screen, and where in it an event on one of its children was. */
export function whereIs(event: MouseEvent): { frame: Pixel; pixel: Pixel } {
  const view = (event.currentTarget as Element).closest(".school-view") as Element;
  const frame = view.getBoundingClientRect();
  return { frame, pixel: { x: event.clientX - frame.x, y: event.clientY - frame.y } };
}

export function Marks({ children }: { children: ComponentChildren }) {
  return (
    <svg class="school-marks" aria-hidden="true">
      {children}
    </svg>
  );
}

/** A control that takes the keyboard as it appears, unless something else has it. */
export function useIdleFocus() {
  const control = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // In a review the arrow keys step through the game, until the player picks a control.
    if (
      document.activeElement?.matches("body, .stage-frame") &&
      !control.current?.closest(".review")
    )
      control.current?.focus({ preventScroll: true });
  }, []);
  return control;
}
