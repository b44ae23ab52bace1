// The pictures of the guide.

import { SEAT_COLOURS } from "../../board/game";
import { Cards } from "./Card";
import { Figure } from "./Figure";
import { FISH_PATH, GLYPHS } from "./shapes";

const [ORANGE = "", PURPLE = "", TEAL = ""] = SEAT_COLOURS;
/** Where the finger lands, in the figure's millimetres. */
const SPOTS = [
  { glyph: "slide", name: "Slide", x: 0, y: -10 },
  { glyph: "right", name: "Curve", x: 8, y: -10 },
  { glyph: "jump", name: "Jump", x: 0, y: -31 },
] as const;
const HAND = [
  ...["jump", "doors", "bounce"].map((task) => ({ value: 1, task })),
  ...[2, 3].map((value) => ({ value, task: null })),
];

export const pictures = {
  penguins: () => (
    <>
      <Figure colour={ORANGE} transform="translate(50 94) scale(1.9)" />
      <Figure colour={TEAL} transform="translate(118 94) scale(1.9)" />
      <path d={FISH_PATH} transform="translate(166 22) scale(2)" fill={ORANGE} stroke="white" />
      <Figure colour={PURPLE} isCatcher transform="translate(266 94) scale(1.9)" />
    </>
  ),
  spots: () => (
    <>
      {SPOTS.map(({ glyph, name, x, y }, n) => (
        <g key={name} transform={`translate(${42 + 102 * n} 88)`}>
          <g transform="scale(1.8)">
            <Figure colour={ORANGE} fromBehind />
            <circle cx={x} cy={y} r="3.4" fill="var(--glow)" stroke="#14304f" />
          </g>
          <path
            d={GLYPHS[glyph]}
            transform="translate(30 -72) scale(1.2)"
            fill="none"
            stroke="var(--ink)"
            stroke-width="2"
            stroke-linecap="round"
          />
          <text y="17" font-size="12">
            {name}
          </text>
        </g>
      ))}
    </>
  ),
  cards: () => (
    <foreignObject x="55" y="28" width="220" height="60">
      <Cards player={{ hand: HAND, face_up: [] }} />
    </foreignObject>
  ),
};
