import { MarkedPyramid } from "../../pieces/marks";
import { Pyramid } from "../../pieces/Pyramid";
import { pure } from "../../ui/pure";
import type { BlackIceCue } from "../../wire";

const NEON = "#5ff6ff";

/** A lock is the one pyramid that no light gets through. */
export const Lock = pure(function Lock() {
  return (
    <g style={{ "--rim": NEON }}>
      <path
        class="shackle"
        d="M-9.5-20v-21a9.5 9.5 0 0 1 19 0v21"
        fill="none"
        stroke="#b9cbdc"
        stroke-width="3.4"
      />
      <Pyramid colour="#10131c" size={2} opacity={1} />
      <path d="M-1.5-24a3.6 3.6 0 0 0-2 6.6l-1.3 7h6.6l-1.3-7a3.6 3.6 0 0 0-2-6.6" fill={NEON} />
    </g>
  );
});

/** A key is a small black pyramid in a ring, whose blade points at its lock. */
export const Key = pure(function Key({
  colour,
  pointsDown,
}: {
  colour: string;
  pointsDown: boolean;
}) {
  return (
    <g style={{ "--rim": NEON }}>
      <g
        class="key"
        style={{ "--seat": colour }}
        transform={`translate(0 -15) scale(1 ${pointsDown ? -1 : 1})`}
      >
        <path d="M0-23v-15m0 2h6m-6 6h4.5" />
        <circle r="23" />
      </g>
      <Pyramid colour="#10131c" size={0} opacity={1} />
    </g>
  );
});

/** Codes in a row, each with its lock's number. An unknown one stays under its lock. */
export function Codes({ codes }: { codes: [place: number | null, code: string | null][] }) {
  return (
    <div class="blackice-codes">
      {codes.map(([place, code]) => (
        <figure key={place}>
          <svg viewBox="-20 -54 40 58" aria-hidden="true">
            {code ? <MarkedPyramid name={code} size={0} scale={1.6} /> : <Lock />}
          </svg>
          {place !== null && <figcaption>{`${place + 1}: ${code ?? "?"}`}</figcaption>}
        </figure>
      ))}
    </div>
  );
}

export const Secret = ({ cue }: { cue: BlackIceCue }) => (
  <Codes codes={[[null, cue.code ?? null]]} />
);
