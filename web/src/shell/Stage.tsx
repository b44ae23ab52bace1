import "./stage.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The room that a board has, in its own units. The stage scales it to fit the screen. */
export interface Space {
  wide: boolean;
  width: number;
  height: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const WIDE: Space = { wide: true, width: 780, height: 520 };
const TALL = { width: 360, leastHeight: 526, mostHeight: 650 };

const wholeOf = (width: number, height: number): Space => ({ wide: width > height, width, height });

function spaceFor(width: number, height: number): Space {
  if (width > height) return WIDE;
  const fitting = Math.round((TALL.width * height) / width);
  const clamped = Math.min(Math.max(fitting, TALL.leastHeight), TALL.mostHeight);
  return { wide: false, width: TALL.width, height: clamped };
}

/** By the second click of a double click, a different move can lie under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  const isNoMove = (event.target as Element).closest("dialog, [data-repeats]");
  if (event.detail > 1 && !isNoMove) event.stopPropagation();
}

interface Props {
  fluid?: boolean;
  children(space: Space): ComponentChildren;
}

export function Stage({ fluid = false, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<{ width: number; height: number } | null>(null);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect ?? null));
    observer.observe(frame.current as HTMLDivElement);
    return () => observer.disconnect();
  }, []);

  const space = size?.height ? (fluid ? wholeOf : spaceFor)(size.width, size.height) : null;
  return (
    <div class="stage-frame" ref={frame}>
      {size && space && (
        <div
          onClickCapture={ignoreSecondClick}
          class={space.wide ? "stage wide" : "stage tall"}
          style={{
            width: `${space.width}px`,
            height: `${space.height}px`,
            scale: String(Math.min(size.width / space.width, size.height / space.height)),
          }}
        >
          {children(space)}
        </div>
      )}
    </div>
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
