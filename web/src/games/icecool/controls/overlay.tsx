// Putting things over the scene.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Camera, Pixel } from "../scene/camera";
import { clamp, type Point } from "../scene/geometry";

const HALF_A_BUTTON_PX = 24;

export const onPixel = ({ x, y }: Pixel) => ({ left: `${x}px`, top: `${y}px` });

/** The nearest pixel on which a whole button shows. */
export const inSight = ({ size }: Camera, { x, y }: Pixel): Pixel => ({
  x: clamp(x, HALF_A_BUTTON_PX, size.width - HALF_A_BUTTON_PX),
  y: clamp(y, HALF_A_BUTTON_PX, size.height - HALF_A_BUTTON_PX),
});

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
    if (document.activeElement?.matches("body, .stage-frame"))
      control.current?.focus({ preventScroll: true });
  }, []);
  return control;
}
