// The pictures of the guide.

import { AdviceArrow } from "../../pieces/controls";
import { FlatDie } from "../../pieces/Die";
import { Pips } from "../../pieces/Pips";
import { EXAMPLES } from "./Sheet";

/** Rows of digits, with a dot for a die that does not matter. */
function Dice({ rows, x, y, side }: { rows: string[]; x: number; y: number; side: number }) {
  return (
    <>
      {rows.flatMap((row, down) =>
        [...row].map((value, across) => (
          <FlatDie
            key={`${down} ${across}`}
            transform={`translate(${x + side * across} ${y + side * down}) scale(${side / 44})`}
            fill={value === "." ? "#ffffff55" : "white"}
          >
            {value !== "." && <Pips value={Number(value)} />}
          </FlatDie>
        )),
      )}
    </>
  );
}

export const pictures = {
  drop: () => (
    <>
      <Dice rows={["5"]} x={96} y={14} side={19} />
      <Dice rows={["552", "134", "621", "346"]} x={58} y={37} side={19} />
      <AdviceArrow from={{ x: 132, y: 60 }} to={{ x: 182, y: 60 }} />
      <Dice rows={["555", "132", "624", "341"]} x={212} y={37} side={19} />
      <Dice rows={["6"]} x={282} y={94} side={19} />
      <rect
        x="200"
        y="26"
        width="62"
        height="22"
        rx="6"
        fill="none"
        stroke="var(--glow-line)"
        stroke-width="2.5"
      />
    </>
  ),
  patterns: () => (
    <>
      {EXAMPLES.map((rows, n) => (
        <g key={n}>
          <Dice rows={rows} x={13 + 52.5 * n} y={54 - 8 * rows.length} side={15.5} />
          <text x={28 + 52.5 * n} y="96" font-size="13">
            {n + 1}
          </text>
        </g>
      ))}
    </>
  ),
};
