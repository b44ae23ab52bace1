// Every colour that matters has a shape too, so that nobody needs to tell colours apart.

import "./controls.css";
import { pure } from "../ui/pure";
import { PLASTIC, Pyramid } from "./Pyramid";

/** Each fits a square from -10 to 10. */
const COLOUR_MARKS: Record<string, string> = {
  red: "M0 9.5C-14-1-8-13 0-5 8-13 14-1 0 9.5z", // a heart
  blue: "M0-9a9 9 0 1 0 .01 0zm0 5a4 4 0 1 1-.01 0z", // a ring
  green: "M-3.2-9h6.4v5.8H9v6.4H3.2V9h-6.4V3.2H-9v-6.4h5.8z", // a cross
  yellow: "M0-10.5 3-3.5l7.5.6L4.8 2l1.7 7.5L0 5.5l-6.5 4L-4.8 2l-5.7-4.9 7.5-.6z", // a star
  black: "M-7-7H7V7H-7z", // a square
  orange: "M-9.5-7h19L0 9.5z", // a wedge
  purple: "M3-9A9.2 9.2 0 1 0 9 4 7.4 7.4 0 0 1 3-9z", // a moon
  cyan: "M0-10.5 7.5 0 0 10.5-7.5 0z", // a diamond
  pink: "M-8.5-7h17v5h-17zm0 9h17v5h-17z", // two bars
};
const PALE = ["yellow", "cyan", "pink", "orange"];

const SEAT_MARKS = [
  "M0-9a9 9 0 1 0 .01 0z",
  "M0-11 11 0 0 11-11 0z",
  "M0-10 10.5 9h-21z",
  "M-8.5-8.5h17v17h-17z",
];

export const plastic = (name: string) => PLASTIC[name] ?? "grey";

interface ColourMarkProps {
  name: string;
  transform?: string;
  /** Without one, it is inked to stand out on its own colour. */
  fill?: string;
}

export function ColourMark({ name, transform, fill }: ColourMarkProps) {
  const ink = PALE.includes(name) ? "#2a2333" : "white";
  return (
    <path d={COLOUR_MARKS[name]} transform={transform} fill={fill ?? ink} fill-rule="evenodd" />
  );
}

/** A pyramid whose colour matters. Its mark is low enough to show under another in a stack. */
export const MarkedPyramid = pure(function MarkedPyramid({
  name,
  size,
  scale = 1,
}: {
  name: string;
  size: number;
  scale?: number;
}) {
  return (
    <g transform={`scale(${scale})`}>
      <Pyramid colour={plastic(name)} size={size} opacity={0.78} />
      <ColourMark
        name={name}
        transform={`translate(0 ${-10 - 1.5 * size}) scale(${0.48 + 0.07 * size})`}
      />
    </g>
  );
});

interface SeatProps {
  seat: number;
  colour?: string;
  transform?: string;
}

/** For an SVG, round its origin. */
export function SeatShape({ seat, colour, transform }: SeatProps) {
  return (
    <path
      d={SEAT_MARKS[seat]}
      transform={transform}
      fill={colour}
      stroke="white"
      stroke-width="4"
      stroke-linejoin="round"
      paint-order="stroke"
    />
  );
}

export function SeatMark(props: SeatProps) {
  return (
    <svg class="seat-mark" viewBox="-11 -11 22 22" aria-hidden="true">
      <SeatShape {...props} />
    </svg>
  );
}
