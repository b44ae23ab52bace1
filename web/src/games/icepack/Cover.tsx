import { FlatDie } from "../../pieces/Die";
import { Pips } from "../../pieces/Pips";

const PACK = [6, 1, 3, 2, 3, 4, 5, 5, 1];
const IN_ORDER = [3, 4, 5];

export function Cover() {
  return (
    <>
      <linearGradient id="icepack-sea" x2="1" y2="1">
        <stop stop-color="#1c57b8" />
        <stop offset="1" stop-color="#6cd0ff" />
      </linearGradient>
      <rect width="320" height="180" fill="url(#icepack-sea)" />
      <g transform="translate(76 34) rotate(-7)">
        <rect x="-30" y="-10" width="160" height="170" rx="14" fill="#fff" opacity="0.28" />
        {PACK.map((value, cell) => (
          <FlatDie
            key={cell}
            transform={`translate(${50 * (cell % 3)} ${22 + 49 * Math.floor(cell / 3)}) scale(1.1)`}
            fill={IN_ORDER.includes(cell) ? "#ffe38a" : "#f2faff"}
          >
            <Pips value={value} />
          </FlatDie>
        ))}
      </g>
      <g transform="translate(268 98)" stroke-linecap="round">
        <path d="M0-34v-10m-8 0H8" stroke="#14304f" stroke-width="6" />
        <circle r="34" fill="white" stroke="#14304f" stroke-width="5" />
        <path d="M0 0v-27a27 27 0 1 1-23.4 40.5z" fill="#bfe6ff" />
        <path d="M0 0-19 11" stroke="#d3203a" stroke-width="4" />
      </g>
    </>
  );
}
