import "./stage.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLastingFocus } from "./focus";

/** The room that a board has, in its own units. The stage scales it to fit the screen. */
export interface Space {
  /** Tall is for a phone held upright, low for one on its side, and wide for anything larger. */
  shape: "tall" | "low" | "wide";
  width: number;
  height: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Each shape at its least. Tall and low fit a 360 × 640 phone at a scale of 1 or more. */
const TALL: Space = { shape: "tall", width: 360, height: 500 };
const LOW: Space = { shape: "low", width: 460, height: 356 };
const WIDE: Space = { shape: "wide", width: 780, height: 520 };
/** Below this scale, a wide board's controls would be too small for a finger. */
const LEAST_WIDE_SCALE = 0.85;
/** Of width to height. */
const LEAST_LOW_RATIO = 1.1;
/** How far a shape stretches, one way or the other, to fill the screen. */
const MOST_STRETCH = 1.36;

interface Size {
  width: number;
  height: number;
}

const scaleOf = (space: Space, { width, height }: Size) =>
  Math.min(width / space.width, height / space.height);

const wholeOf = ({ width, height }: Size): Space => ({
  shape: width > height ? "wide" : "tall",
  width,
  height,
});

function spaceFor(size: Size): Space {
  const isRoomy = size.width > size.height && scaleOf(WIDE, size) >= LEAST_WIDE_SCALE;
  const least = isRoomy ? WIDE : size.width > LEAST_LOW_RATIO * size.height ? LOW : TALL;
  const stretched = (side: keyof Size) =>
    Math.round(Math.min(size[side] / scaleOf(least, size), MOST_STRETCH * least[side]));
  return { shape: least.shape, width: stretched("width"), height: stretched("height") };
}

interface Props {
  fluid?: boolean;
  /** No tap reaches the board. */
  isLocked: boolean;
  children(space: Space): ComponentChildren;
}

export function Stage({ fluid = false, isLocked, children }: Props) {
  const frame = useRef<HTMLElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  useLastingFocus(frame);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect ?? null));
    observer.observe(frame.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const space = size?.height ? (fluid ? wholeOf : spaceFor)(size) : null;
  return (
    <section class="stage-frame" ref={frame} tabIndex={-1} aria-label="Board">
      {size && space && (
        <div
          class={`stage ${space.shape} ${isLocked ? "locked" : ""}`}
          style={{
            width: `${space.width}px`,
            height: `${space.height}px`,
            scale: String(scaleOf(space, size)),
          }}
        >
          {children(space)}
        </div>
      )}
    </section>
  );
}

/** The style that puts an element on a box. */
export const onBox = ({ x, y, width, height }: Box) => ({
  position: "absolute",
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** All of a space, less a margin for the shadows of what stands in it. */
export const tableOf = ({ shape, width, height }: Space): Box =>
  shape === "low"
    ? inset({ x: 0, y: 0, width, height }, 2)
    : inset({ x: 0, y: 0, width, height }, 3, 4);

/** A box less its margins, given as in CSS. */
export const inset = (box: Box, top: number, sides = top, bottom = top): Box => ({
  x: box.x + sides,
  y: box.y + top,
  width: box.width - 2 * sides,
  height: box.height - top - bottom,
});

/** One cell of a box that is cut into a grid, counted in reading order. */
export function cellOf(box: Box, columns: number, rows: number, index: number, gap = 0): Box {
  const width = (box.width - gap * (columns - 1)) / columns;
  const height = (box.height - gap * (rows - 1)) / rows;
  return {
    x: box.x + (index % columns) * (width + gap),
    y: box.y + Math.floor(index / columns) * (height + gap),
    width,
    height,
  };
}
